//! The rules of `docs/architecture.md` that clippy cannot check, against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path from the crate's root.
type Module = Vec<String>;

struct Source {
    files: BTreeMap<Module, syn::File>,
    texts: BTreeMap<Module, String>,
}

/// Every path that is written in a file, in a `use` or elsewhere.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl syn::visit::Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        // Passing a name on is not using it.
        if matches!(item.vis, syn::Visibility::Inherited) {
            self.0.extend(imports(&item.tree));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    /// Only tests are written as modules within a file.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn imports(tree: &syn::UseTree) -> Vec<Vec<String>> {
    match tree {
        syn::UseTree::Path(path) => {
            let prefix = |rest: Vec<String>| [vec![path.ident.to_string()], rest].concat();
            imports(&path.tree).into_iter().map(prefix).collect()
        }
        syn::UseTree::Name(syn::UseName { ident })
        | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![if ident == "self" { Vec::new() } else { vec![ident.to_string()] }]
        }
        syn::UseTree::Glob(_) => vec![Vec::new()],
        syn::UseTree::Group(group) => group.items.iter().flat_map(imports).collect(),
    }
}

impl Source {
    fn read() -> Self {
        let mut source = Self { files: BTreeMap::new(), texts: BTreeMap::new() };
        source.read_folder(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")), &[]);
        assert!(source.files.len() > 100);
        source
    }

    fn read_folder(&mut self, folder: &Path, module: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let child = match name {
                "main" => continue,
                "mod" | "lib" => module.to_vec(),
                _ => [module, &[name.to_owned()]].concat(),
            };
            if path.is_dir() {
                self.read_folder(&path, &child);
            } else {
                let text = std::fs::read_to_string(path).unwrap();
                self.files.insert(child.clone(), syn::parse_file(&text).unwrap());
                self.texts.insert(child, text);
            }
        }
    }

    /// The file that defines what a path in `from` names, if that is one of ours.
    fn resolve(&self, from: &Module, path: &[String]) -> Option<Module> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            if name == "crate" {
                module.clear();
            } else if name == "super" {
                module.pop();
            } else if self.files.contains_key(&child) {
                module = child;
            } else if index == 0 {
                return None;
            } else {
                let passed_on = self.import_of(&module, name);
                return passed_on.and_then(|path| self.resolve(&module, &path)).or(Some(module));
            }
        }
        Some(module)
    }

    fn import_of(&self, module: &Module, name: &String) -> Option<Vec<String>> {
        let uses = self.files[module].items.iter().filter_map(|item| match item {
            syn::Item::Use(item) => Some(imports(&item.tree)),
            _ => None,
        });
        uses.flatten().find(|path| path.last() == Some(name))
    }

    /// The other files that each file uses.
    fn graph(&self) -> BTreeMap<Module, BTreeSet<Module>> {
        let used_by = |(module, file): (&Module, &syn::File)| {
            let mut paths = Paths::default();
            syn::visit::visit_file(&mut paths, file);
            let is_a_path = |path: &&Vec<String>| path.len() > 1;
            let used =
                paths.0.iter().filter(is_a_path).filter_map(|path| self.resolve(module, path));
            (module.clone(), used.filter(|other| other != module).collect())
        };
        self.files.iter().map(used_by).collect()
    }
}

#[test]
fn a_folder_uses_only_those_above_it_in_the_manuals_table() {
    let manual = include_str!("../../../docs/architecture.md");
    let place = |module: &Module| {
        let row = format!("\n| `{}", module[0]);
        manual.find(&row).unwrap_or_else(|| panic!("the table lacks {}", module[0]))
    };
    for (module, used) in Source::read().graph() {
        for other in used {
            assert!(place(&other) <= place(&module), "{module:?} uses {other:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut graph = Source::read().graph();
    assert!(graph.values().map(BTreeSet::len).sum::<usize>() > 500);
    // Files that use nothing, or that nothing uses, are in no circle. Take them away until none is left.
    loop {
        let used: BTreeSet<Module> = graph.values().flatten().cloned().collect();
        let before = graph.clone();
        graph.retain(|module, uses| {
            used.contains(module) && uses.iter().any(|other| before.contains_key(other))
        });
        if graph.len() == before.len() {
            break;
        }
    }
    assert_eq!(graph.keys().map(|module| module.join("::")).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn only_the_outer_folders_know_the_window_and_the_gpu() {
    for (module, text) in Source::read().texts {
        let folder = module.first().map_or("", String::as_str);
        for (library, folders) in [
            ("egui", &["screen", "window", "desktop", "web", "cli"][..]),
            ("wgpu", &["screen", "window", "desktop", "web", "cli"]),
            ("winit", &["window", "desktop", "web"]),
            ("web_sys", &["web"]),
        ] {
            let uses_it = text.contains(&format!("{library}::"));
            assert!(!uses_it || folders.contains(&folder), "{module:?} uses {library}");
        }
    }
}

#[test]
fn only_the_crates_root_asks_whether_it_is_built_for_a_browser() {
    let mut asking = Source::read().texts;
    asking.retain(|_, text| text.contains("target_arch") || text.contains("target_family"));
    assert_eq!(asking.into_keys().collect::<Vec<_>>(), [Module::new()]);
}

/// A child module sees its parent's private fields, and any file sees a field that is `pub(super)`.
#[test]
fn a_types_private_fields_are_reached_from_its_own_file_alone() {
    let source = Source::read();
    let graph = source.graph();
    let mut faults = Vec::new();
    for (module, file) in &source.files {
        let is_named_by_a_child = |name: String| {
            source.texts.iter().any(|(other, text)| {
                let mut words = text.split(|letter: char| !letter.is_alphanumeric());
                graph[other].contains(module)
                    && other.starts_with(module)
                    && words.any(|word| word == name)
            })
        };
        for item in &file.items {
            let syn::Item::Struct(item) = item else { continue };
            let is_shared = |field: &syn::Field| match field.vis {
                syn::Visibility::Public(_) => false,
                syn::Visibility::Restricted(_) => true,
                syn::Visibility::Inherited => is_named_by_a_child(item.ident.to_string()),
            };
            if item.fields.iter().any(is_shared) {
                faults.push(format!("{}::{}", module.join("::"), item.ident));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn only_a_lane_makes_a_frame_record() {
    struct Literals(usize);
    impl syn::visit::Visit<'_> for Literals {
        fn visit_expr_struct(&mut self, literal: &syn::ExprStruct) {
            self.0 += usize::from(literal.path.is_ident("FrameRecord"));
            syn::visit::visit_expr_struct(self, literal);
        }

        fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
    }
    let mut makers = Vec::new();
    for (module, file) in Source::read().files {
        let mut literals = Literals(0);
        syn::visit::visit_file(&mut literals, &file);
        if literals.0 > 0 {
            makers.push(module.join("::"));
        }
    }
    assert_eq!(makers, ["sim::lane::frame"]);
}
