//! A page of the docs as sections of plain parts, with their sentences in the markup of [`prose`].

use std::mem::take;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::report::prose;

/// The page's title or one of its main headings, with all that comes under it.
pub(super) struct ManualSection {
    pub title: String,
    pub passages: Vec<Passage>,
}

pub(super) enum Passage {
    Subheading(String),
    Paragraph(String),
    /// A block of code, which has no markup.
    Code(String),
    Table {
        head: Vec<String>,
        rows: Vec<Vec<String>>,
    },
}

pub(super) fn sections(markdown: &str) -> Vec<ManualSection> {
    let mut sections: Vec<ManualSection> = Vec::new();
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES);
    while let Some(event) = events.next() {
        let Event::Start(tag) = event else { continue };
        let end = tag.to_end();
        let inside = events.by_ref().take_while(|event| *event != Event::End(end));
        let passage = match tag {
            Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => {
                sections
                    .push(ManualSection { title: prose::plain(&sentences(inside)), passages: Vec::new() });
                continue;
            }
            Tag::Heading { .. } => Passage::Subheading(sentences(inside)),
            Tag::Paragraph | Tag::Item => Passage::Paragraph(sentences(inside)),
            Tag::CodeBlock(_) => Passage::Code(code(inside)),
            Tag::Table(_) => table(inside),
            // A list or a quotation is entered, and gives the paragraphs that it holds.
            _ => continue,
        };
        if let Some(section) = sections.last_mut() {
            section.passages.push(passage);
        }
    }
    sections
}

fn sentences<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    events.map(markup).collect()
}

/// Emphasis and links, which the markup lacks, leave only their words.
fn markup(event: Event) -> String {
    match event {
        Event::Text(text) => prose::literal(&text),
        Event::Code(code) => format!("`{code}`"),
        Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => "**".to_owned(),
        Event::SoftBreak | Event::HardBreak => " ".to_owned(),
        _ => String::new(),
    }
}

fn code<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut code = String::new();
    for event in events {
        if let Event::Text(text) = event {
            code += &text;
        }
    }
    code.trim().to_owned()
}

fn table<'a>(events: impl Iterator<Item = Event<'a>>) -> Passage {
    let (mut head, mut rows) = (Vec::new(), Vec::new());
    let (mut row, mut cell) = (Vec::new(), String::new());
    for event in events {
        match event {
            Event::End(TagEnd::TableCell) => row.push(take(&mut cell)),
            Event::End(TagEnd::TableHead) => head = take(&mut row),
            Event::End(TagEnd::TableRow) => rows.push(take(&mut row)),
            inline => cell += &markup(inline),
        }
    }
    Passage::Table { head, rows }
}
