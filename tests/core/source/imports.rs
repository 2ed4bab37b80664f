//! Which file imports which.

use super::{parsed, rust_files};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use syn::visit::Visit;

type Module = Vec<String>;
pub type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

fn module_of(file: &Path) -> Module {
    let stem = file.with_extension("");
    let parts = stem.iter().skip(1).map(|part| part.to_str().unwrap().to_owned());
    parts.filter(|part| part != "mod" && part != "lib").collect()
}

/// Every path that a file writes, and the names that its `use` lines bind.
#[derive(Default)]
struct Paths {
    written: Vec<Vec<String>>,
    bound: BTreeMap<String, Vec<String>>,
    exported: BTreeSet<Vec<String>>,
}

impl Paths {
    fn add_use(&mut self, tree: &syn::UseTree, mut path: Vec<String>, is_exported: bool) {
        let (name, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(&step.tree, path, is_exported);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_use(item, path.clone(), is_exported));
            }
            syn::UseTree::Glob(_) => return self.written.push(path),
            syn::UseTree::Name(leaf) => (&leaf.ident, &leaf.ident),
            syn::UseTree::Rename(leaf) => (&leaf.ident, &leaf.rename),
        };
        path.extend((name != "self").then(|| name.to_string()));
        self.bound.insert(alias.to_string(), path.clone());
        self.exported.extend(is_exported.then(|| path.clone()));
        self.written.push(path);
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&item.tree, Vec::new(), !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.written.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// These are unit tests, whose `super` is the file itself.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

struct Modules(BTreeMap<Module, (PathBuf, Paths)>);

impl Modules {
    /// The module that defines what `path` names when it is written in `from`. Re-exports are followed.
    fn resolve(&self, from: &Module, path: &[String]) -> Option<Module> {
        let mut at = from.clone();
        for (index, part) in path.iter().enumerate() {
            let child = [at.clone(), vec![part.clone()]].concat();
            match part.as_str() {
                "crate" => at.clear(),
                "self" => {}
                "super" => drop(at.pop()),
                _ if self.0.contains_key(&child) => at = child,
                _ if index == 0 => return None,
                _ => {
                    let source = self.0[&at].1.bound.get(part).and_then(|source| self.resolve(&at, source));
                    return Some(source.unwrap_or(at));
                }
            }
        }
        Some(at)
    }
}

/// The files of `src` that each one uses. To re-export an item is not to use it.
pub fn imports() -> Imports {
    let read = |file: PathBuf| {
        let mut paths = Paths::default();
        paths.visit_file(&parsed(&file));
        (module_of(&file), (file, paths))
    };
    let modules = Modules(rust_files("src").into_iter().map(read).collect());
    let used = |(module, (file, paths)): (&Module, &(PathBuf, Paths))| {
        let own = paths.written.iter().filter(|path| !paths.exported.contains(*path));
        let others = own.filter_map(|path| modules.resolve(module, path)).filter(|other| other != module);
        (file.clone(), others.map(|other| modules.0[&other].0.clone()).collect())
    };
    modules.0.iter().map(used).collect()
}

/// The groups of files that import each other, directly or not.
pub fn cycles(imports: &Imports) -> BTreeSet<Vec<&PathBuf>> {
    let reached_from = |file: &PathBuf| {
        let mut reached = BTreeSet::new();
        let mut open: Vec<&PathBuf> = imports[file].iter().collect();
        while let Some(next) = open.pop() {
            if reached.insert(next) {
                open.extend(&imports[next]);
            }
        }
        reached
    };
    let reach: BTreeMap<&PathBuf, BTreeSet<&PathBuf>> =
        imports.keys().map(|file| (file, reached_from(file))).collect();
    let group = |(file, reached): (&&PathBuf, &BTreeSet<_>)| -> Vec<&PathBuf> {
        reached.iter().copied().filter(|other| reach[other].contains(file)).collect()
    };
    reach.iter().map(group).filter(|group| !group.is_empty()).collect()
}
