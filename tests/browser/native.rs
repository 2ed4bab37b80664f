//! Reads a JSON list of requests on standard input, and prints the frame that each leads to.

use beamlab::engine::{Engine, Request};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let requests: Vec<Request> = serde_json::from_reader(std::io::stdin().lock())?;
    let mut engine = Engine::default();
    let mut frames = Vec::new();
    for request in requests {
        engine.handle(request)?;
        while engine.is_moving() {
            engine.work(|| true);
        }
        frames.push(engine.frame(true));
    }
    println!("{}", serde_json::to_string(&frames)?);
    Ok(())
}
