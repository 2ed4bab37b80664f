//! The interpreter as a child process. Each message on its pipes follows its length.

use crate::{Interpreter, MOST_SECONDS};
use std::io::{self, BufReader, Read, Write};
use std::process::{self, Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// The interpreter cannot look at its clock inside one operation, such as a huge power.
const PATIENCE: Duration = Duration::from_secs(MOST_SECONDS + 1);

/// The parent's end. Dropping it ends the child.
pub struct Process {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Process {
    /// The command must call `serve`.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (requests, replies) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok(Self { child, requests, replies: BufReader::new(replies) })
    }

    /// As `Interpreter::exchange`. It fails if the child has died.
    pub fn exchange(&mut self, request: &[u8]) -> io::Result<Vec<u8>> {
        send(&mut self.requests, request)?;
        receive(&mut self.replies)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Answers on standard output until standard input ends. Past a limit it ends the process.
pub fn serve() -> io::Result<()> {
    #[cfg(unix)]
    {
        let bytes = (crate::MOST_MEGABYTES as u64) << 20;
        // A lower limit may be in force already.
        let _ = rlimit::Resource::DATA.set(bytes, bytes);
        let _ = rlimit::Resource::CORE.set(0, 0);
    }
    let (mark, marks) = mpsc::channel();
    thread::spawn(move || {
        while marks.recv().is_ok() {
            if marks.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                process::exit(1);
            }
        }
    });
    let mut interpreter = Interpreter::default();
    let mut requests = io::stdin().lock();
    let mut replies = io::stdout().lock();
    while let Ok(request) = receive(&mut requests) {
        mark.send(()).map_err(io::Error::other)?;
        let reply = interpreter.exchange(&request);
        mark.send(()).map_err(io::Error::other)?;
        send(&mut replies, &reply)?;
    }
    Ok(())
}

fn send(pipe: &mut impl Write, message: &[u8]) -> io::Result<()> {
    pipe.write_all(&[&message.len().to_le_bytes()[..], message].concat())?;
    pipe.flush()
}

fn receive(pipe: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; size_of::<usize>()];
    pipe.read_exact(&mut length)?;
    let mut message = vec![0; usize::from_le_bytes(length)];
    pipe.read_exact(&mut message)?;
    Ok(message)
}
