//! The web worker.

fn main() {
    beamlab::web::start_worker();
}
