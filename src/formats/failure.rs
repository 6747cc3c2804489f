use std::fmt;

/// Why something could not be done, by whose fault it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Failure {
    /// A bad file, argument or value.
    Input(String),
    /// The computer lacks something: a display, an adapter, a writable file.
    Computer(String),
    /// Whoever read our output has had enough.
    ClosedPipe,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(message) | Self::Computer(message) => f.write_str(message),
            Self::ClosedPipe => f.write_str("the pipe was closed"),
        }
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Input(message)
    }
}
