//! The web worker that plays a run.

fn main() {
    beamlab::worker::start_player();
}
