//! Reads what `helm template`, `helm install --dry-run` and `helm get` print: manifests, with Helm's own words
//! before and after them.

use crate::base::problem::Problems;
use crate::import::format::{File, Format};
use crate::import::imported::Imported;
use crate::import::kubernetes;
use crate::import::source::Contents;

pub(super) const FORMAT: Format = Format { recognises, read: |file| read(file).map(Contents::Kubernetes) };

/// Helm puts this above each manifest.
const SOURCE: &str = verbatim!("# Source:");

fn recognises(file: &File) -> bool {
    let signs = verbatim!([SOURCE, "Pulled: ", "MANIFEST:"]);
    signs.iter().any(|sign| file.has_line(sign)) && kubernetes::recognises(file.text)
}

fn read(file: &File) -> Result<Imported, Problems> {
    let mut manifests = String::with_capacity(file.text.len());
    let mut is_in_manifest = false;
    let mut is_in_notes = false;
    let mut passed_over = 0_usize;
    for line in file.text.lines() {
        if line.starts_with(SOURCE) {
            (is_in_manifest, is_in_notes) = (true, false);
        } else if matches!(line.trim_end(), "HOOKS:" | "MANIFEST:" | "NOTES:") {
            (is_in_manifest, is_in_notes) = (false, line.starts_with("NOTES"));
        } else if !is_in_notes
            && ["apiVersion:", "kind:", "metadata:", "{"].iter().any(|start| line.starts_with(start))
        {
            is_in_manifest = true;
        }
        // Other lines stay, empty, so that an error has the number that the user sees.
        if is_in_manifest && !is_message(line) || line.trim_end() == "---" {
            manifests += line;
        } else {
            passed_over += usize::from(!line.trim().is_empty() && !line.starts_with('#'));
        }
        manifests.push('\n');
    }
    let mut imported = kubernetes::read(file.name, &manifests)?;
    imported.notes.extend((passed_over > 0).then(|| {
        say!(
            "Passed over {count} line that Helm printed beside the manifests."
                | "Passed over {count} lines that Helm printed beside the manifests.",
            count = passed_over
        )
    }));
    let is_hook = |line: &&str| {
        line.trim_start_matches([' ', '"', '\''])
            .strip_prefix("helm.sh/hook")
            .is_some_and(|rest| !rest.starts_with('-'))
    };
    let count = manifests.lines().filter(is_hook).count();
    imported.notes.extend((count > 0).then(|| {
        say!(
            "{count} object is a hook or a test, which runs only for a while. It was read like the others; helm template --no-hooks leaves it out."
                | "{count} objects are hooks or tests, which run only for a while. They were read like the others; helm template --no-hooks leaves them out.",
            count
        )
    }));
    Ok(imported)
}

/// What Helm says as it pulls a chart, or warns of, may stand between the manifests of two charts.
fn is_message(line: &str) -> bool {
    let starts = verbatim!(["Pulled: ", "Digest: ", "WARNING: ", "Warning: ", "level="]);
    let is_logged = line.split_once(".go:").is_some_and(|(file, _)| file.chars().all(char::is_alphanumeric));
    is_logged || starts.iter().any(|start| line.starts_with(start))
}
