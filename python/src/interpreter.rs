//! The only file that knows Monty, Pydantic's interpreter.

use crate::messages::{Cause, Fault, Reply, Request, Value};
use crate::{HOST_FUNCTION, MOST_MEGABYTES, MOST_SECONDS};
use monty::{MontyRepl, ReplFunctionCall, ReplProgress, ReplStartError};
use monty_types::{
    CompileOptions, ExcType, ExtFunctionResult, MontyException, MontyObject, NameLookupResult, PrintWriter,
    ResourceLimits, ResourceTracker,
};
use std::collections::BTreeMap;
use std::time::Duration;

const MOST_MESSAGE_LETTERS: usize = 300;

/// Any number of sessions.
#[derive(Default)]
pub struct Interpreter(BTreeMap<u32, Session>);

enum Session {
    Idle(Box<MontyRepl>),
    Asking(Box<ReplFunctionCall>),
}

type Progress = Result<ReplProgress, Box<ReplStartError>>;

impl Interpreter {
    /// Takes a `Request`, and gives a `Reply`.
    pub fn exchange(&mut self, request: &[u8]) -> Vec<u8> {
        crate::write(&self.answer(crate::read(request)))
    }

    fn answer(&mut self, request: Request) -> Reply {
        let (Request::Run(id, ..) | Request::Resume(id, _) | Request::Close(id)) = request;
        let progress = match (request, self.0.remove(&id)) {
            (Request::Run(_, code, inputs), session) => {
                let mut repl = match session {
                    Some(Session::Idle(repl)) => *repl,
                    Some(Session::Asking(call)) => call.into_repl(),
                    None => new_repl(),
                };
                repl.tracker_mut().set_max_duration(Duration::from_secs(MOST_SECONDS));
                let inputs = inputs.into_iter().map(|(name, value)| (name, object(value))).collect();
                repl.feed_start(&code, inputs, PrintWriter::Disabled)
            }
            (Request::Resume(_, value), Some(Session::Asking(call))) => {
                call.resume(object(value), PrintWriter::Disabled)
            }
            _ => return Reply::Done(Value::None),
        };
        let (session, reply) = settle(progress);
        self.0.insert(id, session);
        reply
    }
}

fn new_repl() -> MontyRepl {
    let limits = ResourceLimits::default().max_memory(MOST_MEGABYTES << 20);
    MontyRepl::new("script.py", ResourceTracker::new(limits), CompileOptions::default())
}

/// Refuses whatever the snippet wants from outside, until it ends or calls the host's function.
fn settle(mut progress: Progress) -> (Session, Reply) {
    let mut refused = None;
    loop {
        progress = match progress {
            Ok(ReplProgress::Complete { repl, value: result }) => {
                return (Session::Idle(repl.into()), Reply::Done(value(result)));
            }
            Ok(ReplProgress::FunctionCall(mut call)) if call.function_name == HOST_FUNCTION => {
                let arguments = call.args.drain(..).map(value).collect();
                return (Session::Asking(call.into()), Reply::Asks(arguments));
            }
            Ok(ReplProgress::FunctionCall(call)) => {
                let unknown = ExtFunctionResult::NotFound(call.function_name.clone());
                call.resume(unknown, PrintWriter::Disabled)
            }
            Ok(ReplProgress::NameLookup(lookup)) => {
                lookup.resume(NameLookupResult::Undefined, PrintWriter::Disabled)
            }
            Ok(ReplProgress::OsCall(call)) => {
                refused = Some(Cause::Outside);
                call.abort(MontyException::new(ExcType::OSError, None), PrintWriter::Disabled)
            }
            Ok(ReplProgress::ResolveFutures(wait)) => {
                wait.abort(MontyException::new(ExcType::NotImplementedError, None), PrintWriter::Disabled)
            }
            Err(failure) => {
                let ReplStartError { repl, error } = *failure;
                return (Session::Idle(repl.into()), Reply::Failed(fault(&error, refused)));
            }
        };
    }
}

fn fault(error: &MontyException, refused: Option<Cause>) -> Fault {
    let cause = refused.unwrap_or(match error.exc_type() {
        ExcType::NotImplementedError | ExcType::ModuleNotFoundError | ExcType::ImportError => Cause::Lacking,
        // Such as `a[i], a[j] = a[j], a[i]`.
        ExcType::SyntaxError if error.summary().contains("invalid unpacking target") => Cause::Lacking,
        ExcType::TimeoutError => Cause::Time,
        ExcType::MemoryError => Cause::Memory,
        // In wasm a length beyond 32 bits fails before it is weighed.
        ExcType::OverflowError if error.summary().contains("index-sized") => Cause::Memory,
        ExcType::RecursionError => Cause::Recursion,
        _ => Cause::Raised,
    });
    let frames = error.traceback().iter().filter_map(|frame| {
        let snippet = frame.filename.strip_prefix("<python-input-")?.strip_suffix('>')?.parse().ok()?;
        Some((snippet, frame.start.line))
    });
    Fault {
        cause,
        message: error.summary().chars().take(MOST_MESSAGE_LETTERS).collect(),
        frames: frames.collect(),
    }
}

fn object(value: Value) -> MontyObject {
    match value {
        Value::None | Value::Other(_) => MontyObject::None,
        Value::Whole(whole) => MontyObject::Int(whole),
        Value::Number(number) => MontyObject::Float(number),
        Value::Text(text) => MontyObject::String(text),
        Value::List(items) => MontyObject::List(items.into_iter().map(object).collect()),
        Value::Labels(pairs) => MontyObject::Dict(
            pairs
                .into_iter()
                .map(|(key, text)| (MontyObject::String(key), MontyObject::String(text)))
                .collect(),
        ),
    }
}

fn value(object: MontyObject) -> Value {
    match object {
        MontyObject::None => Value::None,
        MontyObject::Bool(is_true) => Value::Whole(is_true.into()),
        MontyObject::Int(whole) => Value::Whole(whole),
        MontyObject::BigInt(whole) => Value::Number(whole.to_string().parse().unwrap_or(f64::NAN)),
        MontyObject::Float(number) => Value::Number(number),
        MontyObject::String(text) => Value::Text(text),
        MontyObject::List(items) | MontyObject::Tuple(items) => {
            Value::List(items.into_iter().map(value).collect())
        }
        other => Value::Other(other.type_name().into()),
    }
}
