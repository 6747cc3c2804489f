//! How the app asks for a script to be run, and hears the answer. The platform does the running.

use std::pin::Pin;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::task::{Context, Poll, Waker};

use super::{Mistake, SandboxFailure, ScriptJob, ScriptLog, hindsight};

/// The way to a platform's interpreter. Its clones share one.
#[derive(Clone, derive_more::Debug)]
#[debug("Scripts")]
pub struct Scripts {
    start: Arc<dyn Fn(ScriptRequest) + Send + Sync>,
    has_hindsight: bool,
}

impl Scripts {
    /// `start` must not wait. It has to answer every request that is still wanted.
    pub fn new(start: impl Fn(ScriptRequest) + Send + Sync + 'static) -> Self {
        Self { start: Arc::new(start), has_hindsight: true }
    }

    /// The copy never runs a script past its job's end. That suits work that does not read lost time.
    pub fn without_hindsight(&self) -> Self {
        Self { has_hindsight: false, ..self.clone() }
    }

    /// The job starts in the background at once. Dropping the future cancels it.
    pub fn run(&self, job: &ScriptJob) -> impl Future<Output = Arc<ScriptLog>> + use<> {
        let first = self.request(job);
        let (scripts, job) = (self.clone(), job.clone());
        async move {
            let log = first.await;
            if scripts.has_hindsight {
                hindsight::look_past_the_end(log, &job, |job| scripts.request(job)).await
            } else {
                log
            }
        }
    }

    fn request(&self, job: &ScriptJob) -> Reply {
        let answer = Arc::new(Answer::default());
        let job = postcard::to_stdvec(job).expect("a job is plain data");
        (self.start)(ScriptRequest { job, answer: Arc::downgrade(&answer) });
        Reply(answer)
    }
}

#[derive(Debug, Default)]
struct Answer {
    log: OnceLock<Arc<ScriptLog>>,
    waiting: Mutex<Option<Waker>>,
}

/// The app's end of a request.
struct Reply(Arc<Answer>);

impl Future for Reply {
    type Output = Arc<ScriptLog>;

    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        // The waker is left first, so that an answer cannot come unnoticed between the two lines.
        *self.0.waiting.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(context.waker().clone());
        self.0.log.get().cloned().map_or(Poll::Pending, Poll::Ready)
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
