//! The page.

fn main() {
    beamlab::web::start_app();
}
