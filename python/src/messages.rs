//! What goes into the interpreter, and what comes out.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Each names a session, which keeps its globals from one snippet to the next.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Runs a snippet with these globals set. The first for a session opens it.
    Run(u32, String, Vec<(String, Value)>),
    /// Answers a `Reply::Asks`.
    Resume(u32, Value),
    /// Frees the session.
    Close(u32),
}

/// Where a snippet has got to.
#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// It ended, with the value of its last expression.
    Done(Value),
    /// It called the host's function with these arguments.
    Asks(Vec<Value>),
    /// It failed. The session goes on.
    Failed(Fault),
}

/// A Python value that can leave the sandbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// `None`
    None,
    /// An `int` or a `bool`.
    Whole(i64),
    /// A `float`, or an `int` that is too large for the other.
    Number(f64),
    /// A `str`.
    Text(String),
    /// A `list`, or on the way out a `tuple` too.
    List(Vec<Value>),
    /// A `dict` of texts. It only goes in.
    Labels(Vec<(String, String)>),
    /// Anything else, by the name of its type. It only comes out.
    Other(String),
}

/// Why a snippet failed, and where.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    /// What kind of trouble it is.
    pub cause: Cause,
    /// As Python words it, such as `NameError: name 'x' is not defined`.
    pub message: String,
    /// The calls under way, outermost first: which of the session's snippets, from 0, and the line, from 1.
    pub frames: Vec<(usize, u32)>,
}

/// The kinds of failure that call for different remedies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    /// An ordinary exception, or a syntax error.
    Raised,
    /// It used a construct or a module that the interpreter lacks.
    Lacking,
    /// It reached for a file, the environment or the clock.
    Outside,
    /// It ran for `MOST_SECONDS`.
    Time,
    /// It wanted more than `MOST_MEGABYTES`.
    Memory,
    /// Its calls nest too deeply.
    Recursion,
}

/// A message as bytes.
pub fn write(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("it is plain data")
}

/// The message that `write` was given.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("both ends come from one build")
}
