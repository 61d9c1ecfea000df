//! Imports point one way.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module with those that it may use. `docs/architecture.md` has the same table.
const ALLOWED: [(&str, &str); 13] = [
    ("prob", ""),
    ("notation", "prob"),
    ("eval", "notation prob"),
    ("calculate.rs", "eval notation prob"),
    ("games", "prob"),
    ("logs", "games notation prob"),
    ("chart", "notation prob"),
    ("link", "notation prob"),
    ("report", "logs chart link games eval notation prob"),
    ("job", "report logs chart link games eval notation prob"),
    ("cli", "calculate job report logs chart link games eval notation prob"),
    ("worker", "job prob"),
    ("web", "worker job report logs chart link games eval notation prob"),
];

/// A file of `src`, or every file below one of its folders, with its text.
fn sources(path: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path);
    if path.is_file() {
        return vec![(path.clone(), fs::read_to_string(path).unwrap())];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| sources(entry.unwrap().path())).collect()
}

#[test]
fn a_module_uses_only_those_below_it() {
    // All are public but `calculate`.
    assert_eq!(include_str!("../../src/lib.rs").matches("pub mod ").count(), ALLOWED.len() - 1);
    for (module, allowed) in ALLOWED {
        for (path, text) in sources(module) {
            // A module offers its old names in one line, and uses none of them.
            let text = text.replace("pub use crate::compat::", "");
            for rest in text.split("crate::").skip(1) {
                let names = rest
                    .strip_prefix('{')
                    .map_or(rest.split(|c: char| !c.is_alphabetic()).next(), |list| list.split('}').next());
                for name in names.unwrap().split(',').map(str::trim) {
                    assert!(
                        name == module || allowed.split(' ').any(|own| own == name),
                        "{path:?} uses {name}"
                    );
                }
            }
            let knows_browser =
                ["leptos", "web_sys", "js_sys", "wasm_bindgen"].iter().any(|name| text.contains(name));
            assert!(matches!(module, "web" | "worker") || !knows_browser, "{path:?} knows of the browser");
        }
    }
}

#[test]
fn the_core_knows_no_dialect() {
    for (path, text) in sources("prob").into_iter().chain(sources("eval")) {
        assert!(!text.contains("Dialect"), "{path:?}");
    }
}
