//! The web worker that reads files.

fn main() {
    beamlab::worker::start_reader();
}
