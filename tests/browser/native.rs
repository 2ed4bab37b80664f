//! The native engine, and a translator of the workers' messages, for the browser tests and benchmarks.
//! It reads a JSON list on standard input, and prints another.
//!
//! - `play` takes requests, and gives the frame that each leads to.
//! - `write` takes requests, and gives each as the bytes that a worker takes.
//! - `read` takes the bytes that a worker gave, and gives the frames.

use beamlab::base::wire;
use beamlab::engine::{Engine, Frame, Opening, Request, Response, Target};
use beamlab::scenario::{Patch, Scenario};
use serde::Deserialize;
use serde_json::{Value, from_reader, to_string};
use std::error::Error;
use std::io::stdin;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Written {
    Open(Value, Box<Opening>),
    Go(Target),
}

fn request(written: Written) -> Request {
    match written {
        Written::Open(json, opening) => {
            Request::Open(Patch::whole(&Scenario::from_json(&json.to_string()).unwrap()), *opening)
        }
        Written::Go(target) => Request::Go(target),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let requests = || from_reader::<_, Vec<Written>>(stdin().lock()).map(|all| all.into_iter().map(request));
    let mut engine = Engine::default();
    let play = |request| {
        engine.handle(request);
        while engine.is_moving() {
            engine.work(|| true);
        }
        engine.frame(true).unwrap()
    };
    let read = |bytes: Vec<u8>| match wire::read(&bytes) {
        Response::Frame(frame) => *frame,
        Response::Refused(problems) => panic!("{problems}"),
    };
    let output = match std::env::args().nth(1).as_deref() {
        Some("play") => to_string(&requests()?.map(play).collect::<Vec<Frame>>()),
        Some("write") => to_string(&requests()?.map(|request| wire::write(&request)).collect::<Vec<_>>()),
        _ => to_string(
            &from_reader::<_, Vec<Vec<u8>>>(stdin().lock())?.into_iter().map(read).collect::<Vec<_>>(),
        ),
    };
    println!("{}", output?);
    Ok(())
}
