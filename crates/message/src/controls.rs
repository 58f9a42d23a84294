//! Buttons, menus and forms. Each carries its meaning in its id, so it still works after a restart.

use serde::{Deserialize, Serialize};

use crate::clip;

/// The most options in a menu, and in autocomplete.
pub const MAX_OPTIONS: usize = 25;
/// The most characters in any part of an option.
pub const OPTION_LIMIT: usize = 100;
/// The most characters in a field of a form.
pub const FIELD_LIMIT: u16 = 4_000;

/// What a button, a menu or a form means. Its JSON is the control's id. Old messages keep their ids, so a variant of a
/// route never changes, and no two routes share a variant's name.
pub trait Route: Serialize {
    fn id(&self) -> String {
        serde_json::to_string(self).expect("a route is plain data")
    }

    fn button(&self, label: impl Into<String>) -> Button {
        Button { id: self.id(), label: label.into(), lit: false }
    }
}

/// The route of a menu whose values are routes themselves. The number tells the menus of one message apart.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct RouteMenu {
    pub menu: u8,
}

impl Route for RouteMenu {}

/// A button under a post.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub id: String,
    pub label: String,
    /// Whether it is highlighted.
    pub lit: bool,
}

impl Button {
    pub fn highlighted(self, lit: bool) -> Self {
        Self { lit, ..self }
    }
}

/// An option of a menu: its value, its label, and a line under that, which may be empty.
pub type MenuOption = [String; 3];

/// A drop-down menu under a post.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    pub id: String,
    pub prompt: String,
    pub options: Vec<MenuOption>,
    /// The value that it shows as picked.
    pub chosen: Option<String>,
}

impl Menu {
    /// Makes a menu with as many of the options as fit.
    pub fn new(route: impl Route, prompt: &str, options: impl IntoIterator<Item = MenuOption>) -> Self {
        let options = options.into_iter().take(MAX_OPTIONS).map(|option| option.map(|text| clip(&text, OPTION_LIMIT)));
        Self { id: route.id(), prompt: prompt.into(), options: options.collect(), chosen: None }
    }
}

/// A form that opens over the chat. Its fields' texts come back in order, to its route.
#[derive(Debug, Clone, PartialEq)]
pub struct Form {
    pub id: String,
    pub title: String,
    pub fields: Vec<Field>,
}

impl Form {
    pub fn new(route: impl Route, title: &str, fields: impl IntoIterator<Item = Field>) -> Self {
        Self { id: route.id(), title: title.into(), fields: fields.into_iter().collect() }
    }

    /// Starts the first fields with these texts in them.
    pub fn filled(mut self, texts: impl IntoIterator<Item = String>) -> Self {
        for (field, text) in self.fields.iter_mut().zip(texts) {
            field.text = text;
        }
        self
    }
}

/// A text box of a form.
#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    /// The name is unique within the field's form.
    pub name: String,
    pub label: String,
    /// The box shows this while it is empty.
    pub hint: String,
    pub text: String,
    pub is_one_line: bool,
    pub is_required: bool,
    pub max_length: u16,
}

impl Field {
    /// An empty box of several lines, which has to be filled in.
    pub fn new(name: &str, label: &str, hint: &str) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            hint: hint.into(),
            text: String::new(),
            is_one_line: false,
            is_required: true,
            max_length: FIELD_LIMIT,
        }
    }
}
