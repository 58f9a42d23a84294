//! The buttons with which a draft is placed, and with which drafts are compared.

use ringside_arena::grid::Cell;
use ringside_message::{Button, Post, Route};

use super::{EditorCursor, Screen, draft_name};
use crate::editor::{MAX_DRAFTS, TeamEditor};
use crate::route::{EditorStep, RosterRoute};

fn button(editor: &TeamEditor, step: EditorStep, label: impl Into<String>) -> Button {
    RosterRoute::Editor(editor.cursor, step).button(label)
}

/// The deployment box as buttons. A tap on a fighter chooses it, and a tap on a free cell moves the chosen one there.
pub fn grid_controls(editor: &TeamEditor, cells: &[Cell]) -> Post {
    let EditorCursor(id, chosen, ..) = editor.cursor;
    let square = |cell| match cells.iter().position(|&taken| taken == cell) {
        Some(member) => RosterRoute::Lift(id, editor.tag_of(member))
            .button((member + 1).to_string())
            .highlighted(member == editor.member),
        None => RosterRoute::Place(id, chosen, cell).button("·"),
    };
    let rows = editor.content().tables.stage.box_rows().map(|row| row.into_iter().map(square).collect());
    let last = vec![
        RosterRoute::Placed(id).button("Save").highlighted(editor.drafts.is_changed()),
        button(editor, EditorStep::Show(Screen::Builds), "Skills"),
        button(editor, EditorStep::Show(Screen::Compare), "Compare"),
    ];
    Post { buttons: rows.chain([last]).collect(), ..Post::default() }
}

pub fn compare_controls(editor: &TeamEditor) -> Post {
    let drafts = &editor.drafts;
    let opens = (0..drafts.teams.len())
        .map(|place| button(editor, EditorStep::Open(place), draft_name(place)).highlighted(place == drafts.open));
    let copy = (drafts.teams.len() < MAX_DRAFTS).then(|| button(editor, EditorStep::Copy, "Copy draft"));
    let rows = [
        vec![
            (EditorStep::Save, "Save"),
            (EditorStep::Show(Screen::Builds), "Skills"),
            (EditorStep::Show(Screen::Grid), "Place"),
            (EditorStep::Discard, "Discard"),
        ],
        vec![(EditorStep::Details, "Why"), (EditorStep::ResetAll, "Reset all"), (EditorStep::Share, "Share")],
    ];
    let rows = rows.map(|row| row.into_iter().map(|(step, label)| button(editor, step, label)).collect());
    Post { buttons: [opens.chain(copy).collect()].into_iter().chain(rows).collect(), ..Post::default() }
}
