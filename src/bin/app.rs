//! The page. It also runs as a worker that plays the first policy, so a first visit downloads one program.

use beamlab::engine::Engine;
use beamlab::labs::FIRST_POLICY;

fn main() {
    match web_sys::window() {
        Some(_) => beamlab::web::start_app(),
        None => beamlab::worker::start_player(Engine::for_policies(&[FIRST_POLICY])),
    }
}
