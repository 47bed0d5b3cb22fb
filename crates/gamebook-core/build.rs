//! Lists the files in `locales`, so that adding a language takes no Rust.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=locales");
    let mut tags = Vec::new();
    for entry in fs::read_dir("locales")? {
        let name = entry?.file_name();
        if let Some(tag) = name.to_string_lossy().strip_suffix(".ftl").filter(|tag| !tag.starts_with('.')) {
            tags.push(tag.to_owned());
        }
    }
    tags.sort();
    let mut list = format!("static LANGUAGES: [Language; {}] = [\n", tags.len());
    for tag in tags {
        let path = format!("/locales/{tag}.ftl");
        list += &format!(
            "Language::new({tag:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n"
        );
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("languages.rs"), list + "];\n")?)
}
