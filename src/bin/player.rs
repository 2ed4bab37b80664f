//! The web worker that plays a run. Built with `BEAMLAB_LAB` set, it holds that lab alone.

use beamlab::engine::Engine;
use beamlab::labs::{self, Lab};

const ONLY_LAB: Option<&Lab> = match option_env!("BEAMLAB_LAB") {
    Some(name) => Some(labs::named(name)),
    None => None,
};

fn main() {
    beamlab::worker::take_python();
    beamlab::worker::start_player(match ONLY_LAB {
        Some(lab) => Engine::for_policies(lab.policies),
        None => Engine::default(),
    });
}
