//! Where the app is running, and what it can do there.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PlatformKind {
    #[default]
    Desktop,
    Browser,
}

impl PlatformKind {
    /// Whether the user can say where a file is, or is to go. If not, it is picked or downloaded.
    pub fn has_paths(self) -> bool {
        self == Self::Desktop
    }

    /// Whether the window, and every key that is pressed in it, is the app's own.
    pub fn owns_the_window(self) -> bool {
        self == Self::Desktop
    }

    pub fn can_turn_vsync_off(self) -> bool {
        self == Self::Desktop
    }
}
