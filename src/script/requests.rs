//! How the app asks for a script to be run, and hears the answer. The platform does the running.

use std::pin::Pin;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::task::{Context, Poll, Waker};

use super::{Mistake, SandboxFailure, ScriptJob, ScriptLog};

/// The way to a platform's interpreter. Its clones share one.
#[derive(Clone, derive_more::Debug)]
#[debug("Scripts")]
pub struct Scripts(Arc<dyn Fn(ScriptRequest) + Send + Sync>);

impl Scripts {
    /// `start` must not wait. It has to answer every request that is still wanted.
    pub fn new(start: impl Fn(ScriptRequest) + Send + Sync + 'static) -> Self {
        Self(Arc::new(start))
    }

    /// The job is run in the background, for as long as the ticket is kept.
    pub fn run(&self, job: &ScriptJob) -> Ticket {
        let answer = Arc::new(Answer::default());
        let job = postcard::to_stdvec(job).expect("a job is plain data");
        (self.0)(ScriptRequest { job, answer: Arc::downgrade(&answer) });
        Ticket(answer)
    }
}

#[derive(Debug, Default)]
struct Answer {
    log: OnceLock<Arc<ScriptLog>>,
    waiting: Mutex<Option<Waker>>,
}

/// The app's end of a request. It can be awaited, or looked at in each frame.
/// Its Debug form leaves out the answer, which another thread may give at any moment.
#[derive(derive_more::Debug)]
#[debug("Ticket")]
pub struct Ticket(Arc<Answer>);

impl Ticket {
    /// `None` until the script has been run.
    pub fn log(&self) -> Option<&Arc<ScriptLog>> {
        self.0.log.get()
    }
}

impl Future for Ticket {
    type Output = Arc<ScriptLog>;

    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        // The waker is left first, so that an answer cannot come unnoticed between the two lines.
        *self.0.waiting.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(context.waker().clone());
        self.log().cloned().map_or(Poll::Pending, Poll::Ready)
    }
}

/// The platform's end of a request.
pub struct ScriptRequest {
    job: Vec<u8>,
    answer: Weak<Answer>,
}

impl ScriptRequest {
    /// The bytes that the interpreter is to be given.
    pub fn job(&self) -> &[u8] {
        &self.job
    }

    /// Once nobody wants the answer, the platform should stop working on it.
    pub fn is_wanted(&self) -> bool {
        self.answer.strong_count() > 0
    }

    /// Takes the bytes that the interpreter has answered with, or the reason why there are none.
    pub fn answer(self, bytes: Result<Vec<u8>, SandboxFailure>) {
        let Some(answer) = self.answer.upgrade() else { return };
        let read = |bytes: Vec<u8>| postcard::from_bytes(&bytes).or(Err(SandboxFailure::Crashed));
        let log = bytes.and_then(read).unwrap_or_else(|why| ScriptLog::from(Mistake::from(why)));
        answer.log.get_or_init(|| Arc::new(log));
        if let Some(waker) = answer.waiting.lock().unwrap_or_else(PoisonError::into_inner).take() {
            waker.wake();
        }
    }
}
