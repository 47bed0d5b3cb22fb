//! The `jekyll` export: the pages of a site, for Jekyll to build.
//!
//! Each page fixes its own address with a `permalink`, so that plain relative links hold under any
//! `baseurl` and permalink style. Jekyll's `link` tag would search the whole site for every link.

use std::fmt::Display;
use std::path::Path;

use askama::Template;
use gamebook_core::Book;
use rayon::prelude::*;

use crate::addresses::Site;
use crate::edition::Leaf;
use crate::error::ExportError;
use crate::file::File;
use crate::folder::{self, Folder};
use crate::front_matter::FrontMatter;
use crate::options::SiteOptions;
use crate::plain::Plain;
use crate::site::Report;
use crate::{choice, names};

/// Writes a book into the Jekyll site at `dir`, which may be new or empty.
///
/// Pages go to `pages/<name>/<id>.md`, beside a cover, and their buttons to
/// `_includes/maze/<name>/<id>_div.txt`. Nothing outside those two folders changes.
///
/// # Errors
/// As [`write_site`](crate::write_site), and if the name or the front matter cannot be used.
pub fn write_jekyll(
    book: &Book,
    dir: impl AsRef<Path>,
    options: &JekyllOptions,
) -> Result<Report, ExportError> {
    let name = &folder_name(&options.name)?;
    let front_matter = &FrontMatter::read(&options.front_matter)?;
    let edition = choice::edition(book, &options.site)?;
    let site = &Site::new(&edition, options.site.secret.as_deref())?;
    let (dir, is_cancelled) = (dir.as_ref(), &options.site.is_cancelled);
    folder::commit(&[
        Folder::staged(dir, &["_includes", "maze", name], includes(site), is_cancelled)?,
        Folder::staged(dir, &["pages", name], pages(site, name, front_matter), is_cancelled)?,
    ])?;
    Ok(Report { pages: edition.leaves.len(), cover: dir.join("pages").join(name).join("index.html") })
}

fn includes(site: &Site) -> impl ParallelIterator<Item = File> {
    let leaves = site.edition.leaves.par_iter().zip(&site.stems);
    leaves.map(move |(leaf, stem)| File::new(format!("{stem}_div.txt"), inert(site.buttons(leaf)) + "\n"))
}

fn pages(site: &Site, name: &str, front_matter: &FrontMatter) -> impl ParallelIterator<Item = File> {
    let page = move |stem: &str, leaf: Option<&Leaf>, body: String| {
        let front_matter = front_matter.for_page(site, &format!("/pages/{name}/{stem}.html"));
        let language = inert(Plain(site.edition.language));
        let head = inert(site.head(leaf));
        JekyllPage {
            front_matter,
            head,
            language,
            direction: site.direction(),
            is_markdown: leaf.is_some(),
            body,
        }
        .to_string()
    };
    let cover = File::new("index.html", page("index", None, inert(site.cover())));
    let pages = site.edition.leaves.par_iter().zip(&site.stems).map(move |(leaf, stem)| {
        let body = format!("{}\n{{% include maze/{name}/{stem}_div.txt %}}", inert(site.story(leaf)));
        File::new(format!("{stem}.md"), page(stem, Some(leaf), body))
    });
    site.assets().into_par_iter().chain([cover]).chain(pages)
}

/// How to write a book into a Jekyll site.
#[derive(Clone, Debug)]
#[must_use]
pub struct JekyllOptions {
    name: String,
    front_matter: String,
    site: SiteOptions,
}

impl JekyllOptions {
    /// `name` names the book's folders, and so tells it from other books in the same site.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), front_matter: String::new(), site: SiteOptions::default() }
    }

    /// YAML to head every page, such as `layout: default`, with or without its `---` lines.
    pub fn front_matter(mut self, text: impl Into<String>) -> Self {
        self.front_matter = text.into();
        self
    }

    /// The options that a Jekyll export shares with a site.
    pub fn site(mut self, site: SiteOptions) -> Self {
        self.site = site;
        self
    }
}

/// A page that is a whole document unless the site gives it a layout.
#[derive(Template)]
#[template(path = "jekyll.txt")]
struct JekyllPage {
    front_matter: String,
    head: String,
    language: String,
    direction: &'static str,
    is_markdown: bool,
    body: String,
}

/// The HTML with nothing left that Liquid would act on.
fn inert(html: impl Display) -> String {
    html.to_string().replace('{', "&#123;")
}

fn folder_name(name: &str) -> Result<String, ExportError> {
    if name.contains(['/', '\\']) || name.trim_matches(['.', ' ']).is_empty() {
        return Err(ExportError::BadName(name.to_owned()));
    }
    Ok(names::stem(name))
}
