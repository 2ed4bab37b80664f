//! Which nodes hold each container image.

use crate::scenario::Cluster;
use std::collections::BTreeMap;

pub(crate) struct Image {
    /// As the first node that holds it says.
    pub bytes: f64,
    pub nodes: Vec<usize>,
}

pub(super) fn held(cluster: &Cluster) -> BTreeMap<String, Image> {
    let mut images: BTreeMap<&String, Image> = BTreeMap::new();
    for node in cluster.machines() {
        for (name, &bytes) in cluster.machine(node).kubernetes.iter().flat_map(|facts| &facts.images) {
            images.entry(name).or_insert(Image { bytes, nodes: Vec::new() }).nodes.push(node.index());
        }
    }
    images.into_iter().map(|(name, image)| (name.clone(), image)).collect()
}
