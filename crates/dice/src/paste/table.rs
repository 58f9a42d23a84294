//! Characters from a spreadsheet or a Markdown table.

use itertools::Itertools;

use super::labels::{LABELS, Label};

/// The header of a table, which gives each of the lines under it its labels.
pub struct Header {
    delimiter: u8,
    columns: Vec<String>,
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .buffer_capacity(line.len() + 1)
        .from_reader(line.as_bytes());
    reader
        .records()
        .flatten()
        .flat_map(|record| record.iter().map(|cell| cell.trim().to_owned()).collect_vec())
        .collect()
}

impl Header {
    /// A header has `Name` and at least two more labels, and nothing that could be their values.
    pub fn read(line: &str) -> Option<Self> {
        if line.contains(|c: char| c.is_numeric() || c == ':') {
            return None;
        }
        b"\t;|,".iter().find_map(|&delimiter| {
            let labels = line.split(char::from(delimiter)).filter_map(|cell| LABELS.exact(cell)).collect_vec();
            (labels.len() > 2 && labels.contains(&&Label::Name))
                .then(|| Self { delimiter, columns: cells(line, delimiter) })
        })
    }

    /// A row's filled cells with their labels, the name first. The text of a cell with no label has its heading. Returns
    /// `None` for a line that is no row.
    pub fn fields(&self, line: &str) -> Option<Vec<(Option<Label>, String)>> {
        if line.matches(char::from(self.delimiter)).count() < 2 {
            return None;
        }
        let cells = cells(line, self.delimiter);
        let filled = self.columns.iter().zip_longest(cells).filter_map(|pair| {
            let (heading, cell) = pair.left_and_right();
            let cell = cell.filter(|cell| cell.contains(char::is_alphanumeric))?;
            let heading = heading.map_or("", String::as_str);
            Some(match LABELS.find(heading).value() {
                Some(&label) => (Some(label), cell),
                None => (None, format!("{heading} {cell}")),
            })
        });
        let fields = filled.sorted_by_key(|&(label, _)| label != Some(Label::Name)).collect_vec();
        fields.first().is_none_or(|&(label, _)| label == Some(Label::Name)).then_some(fields)
    }
}
