//! What each kind of worker is asked, and what it answers. The page and the workers send nothing else.

use super::job::Job;
use super::message::{Request, Response};
use super::reader::{Answer, Question};
use crate::base::problem::Problems;
use crate::base::wire::Replied;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A message from the page to a worker.
pub trait Message: Serialize + DeserializeOwned + 'static {
    type Answer: Serialize + DeserializeOwned;

    fn refusal(problems: Problems) -> Self::Answer;
}

impl Message for Request {
    type Answer = Response;

    fn refusal(problems: Problems) -> Response {
        Response::Refused(problems)
    }
}

impl Message for Question {
    type Answer = Answer;

    fn refusal(problems: Problems) -> Answer {
        Answer::Refused(problems)
    }
}

impl Message for Job {
    type Answer = Result<Replied, Problems>;

    fn refusal(problems: Problems) -> Self::Answer {
        Err(problems)
    }
}
