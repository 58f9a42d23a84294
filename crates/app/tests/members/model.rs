//! Members do random things, and tap each other's buttons too. Nobody may learn a figure that is not open to them, and
//! nobody's request may change what is not theirs to change.
//!
//! Each pasted ATK is a figure of its own from 900,000 up. The rights are written out again here, from the manual.

use std::collections::{HashMap, HashSet};

use regex::Regex;
use ringside_engine::stored::ItemKind;
use ringside_engine::{ItemId, Rolls};

use super::server::words;
use super::*;

const FIGHTERS: [&str; 4] = ["Alder", "Briar", "Cedar", "Alder (server)"];
const TEAMS: [&str; 3] = ["North", "South", "Alder"];
const STEPS: usize = 220;

fn figures(text: &str) -> HashSet<u32> {
    static FIGURE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b(9\d\d),?017\b|ATK[^\n·]*\b(9\d\d)K").unwrap());
    FIGURE.captures_iter(text).map(|found| found.extract::<1>().1[0].parse().unwrap()).collect()
}

struct Model {
    server: Server,
    has_role: bool,
    rolls: Rolls,
    next_figure: u32,
    /// Every figure that each item has had.
    histories: HashMap<ItemId, HashSet<u32>>,
    /// The figures that have been open to each member, and under `None` to everybody.
    open: HashMap<Option<UserId>, HashSet<u32>>,
    buttons: Vec<String>,
    battles: u64,
    figures_shown: usize,
}

impl Model {
    fn sees(&self, member: Option<&Member>, item: &SavedItem) -> bool {
        let is = |user| member.is_some_and(|member| member.caller.id == user);
        let has = |role| member.is_some_and(|member| member.roles.contains(&role));
        is(item.owner)
            || match item.camp {
                Camp::Server => !self.has_role || has(MEMBERS) || is(MANAGER.caller.id) || is(item.added_by),
                Camp::Role(role) => has(role),
                Camp::Member(user) => is(user),
            }
    }

    fn may_change(&self, member: &Member, item: &SavedItem) -> bool {
        let is_captain = item.camp == Camp::Role(RED) && member.caller.id == RED_CAPTAIN.caller.id;
        self.sees(Some(member), item)
            && (is_captain || member.caller.is_manager || [item.owner, item.added_by].contains(&member.caller.id))
    }

    fn stored(&self) -> Vec<SavedItem> {
        let results = self.server.store().with(GUILD, |guild| guild.items_of_kind(&ItemKind::RESULT)).unwrap();
        [self.server.items(), results].concat()
    }

    fn note_what_is_open(&mut self, members: &[&Member], items: &[SavedItem]) {
        for item in items {
            self.histories.entry(item.id.unwrap()).or_default().extend(figures(&item.body));
            for viewer in members.iter().copied().map(Some).chain([None]) {
                if self.sees(viewer, item) {
                    let open = self.open.entry(viewer.map(|member| member.caller.id)).or_default();
                    open.extend(&self.histories[&item.id.unwrap()]);
                }
            }
        }
    }

    fn pick(&mut self, names: &[&'static str]) -> &'static str {
        names[self.rolls.below(names.len())]
    }

    /// A figure that a member types is open to them, and to everybody if they type it in chat.
    fn typed_figure(&mut self, knower: Option<UserId>) -> u32 {
        self.next_figure += 1;
        self.open.entry(knower).or_default().insert(self.next_figure);
        self.next_figure
    }

    /// Returns the reply, and whether the member was forgotten.
    async fn act(&mut self, member: &Member, step: usize) -> (Reply, bool) {
        let (name, other, team) = (self.pick(&FIGHTERS[..3]), self.pick(&FIGHTERS), self.pick(&TEAMS));
        let audience = [None, Some(Audience::Caller)][self.rolls.below(2)];
        let action = self.rolls.below(40);
        let atk = if action < 9 { self.typed_figure(Some(member.caller.id).filter(|_| action < 6)) } else { 0 };
        let button = self.buttons.iter().rev().nth(self.rolls.below(8)).cloned().unwrap_or_default();
        let (server, battle) = (&self.server, 1 + self.rolls.below(self.battles.max(1) as usize) as u64);
        let reply = match action {
            0..5 => server.paste(member, &sheet(name, atk)).await,
            5 => server.paste_for(member, &BEN, &format!("Name: {name} ATK: {atk},017 (sure)")).await,
            6..8 => server.say(member, step as u64, false, &format!("Name: {name}\nATK: {atk},017 (sure)")).await,
            8 => server.say(member, step as u64, false, &format!("Name: {name}\nATK: {atk}")).await,
            9 => server.paste(member, &format!("Name: {name} Class: Sage Level: 110 Rating: 4M")).await,
            10 => server.remove(member, other).await,
            11..15 => server.show(member, other).await,
            15..17 => server.export(member).await,
            17 => server.ask(member, async |request| fighters::edit(request, other.into()).await).await,
            18..20 => server.set_team(member, team, &format!("{name}, {other}")).await,
            20 => server.ask(member, async |request| teams::remove(request, team.into()).await).await,
            21 => server.edit_team(member, team).await,
            22 => server.odds(member, [name, other], audience).await,
            23 => server.record(member, name, other).await,
            24 if self.battles < 2 => server.watch(member, [name, other]).await,
            24..27 => server.status(member, audience.is_none(), name).await,
            27 => server.replay(member, battle).await,
            28 if step > STEPS / 2 => return (server.forget(member).await, true),
            _ => server.follow(member, &button, &[]).await,
        };
        self.battles += u64::from(action == 24 && self.battles < 2 && reply.refusal.is_none());
        (reply, false)
    }

    fn check_figures(&mut self, member: &Member, reply: &Reply) {
        let public = reply
            .posts
            .iter()
            .filter(|(audience, _)| *audience == Audience::Everyone)
            .map(|(_, post)| (None, words(post)));
        for (viewer, text) in public.chain([(Some(member.caller.id), reply.text())]) {
            let is_open = |figure: &u32| {
                [None, viewer].iter().any(|viewer| self.open.get(viewer).is_some_and(|open| open.contains(figure)))
            };
            assert!(figures(&text).iter().all(is_open), "{viewer:?} learned from:\n{text}");
            self.figures_shown += figures(&text).len();
        }
    }

    fn check_losses(&self, member: &Member, is_forgotten: bool, before: &[SavedItem], after: &[SavedItem]) {
        for old in before {
            let new = after.iter().find(|new| new.id == old.id);
            let state = |item: &SavedItem| (item.name.clone(), item.camp, item.owner, figures(&item.body));
            if is_forgotten && old.owner == member.caller.id {
                assert!(new.is_none_or(|new| new.kind == ItemKind::RESULT), "{old:?} is not forgotten");
            } else if is_forgotten {
                assert_eq!(new.map(state), Some(state(old)));
            } else if !self.may_change(member, old) {
                assert_eq!(new.map(|new| (state(new), &new.body)), Some((state(old), &old.body)), "by {member:?}");
            }
        }
        let finished =
            self.server.store().with(GUILD, |guild| guild.finished_battles(crate::server::GENERAL, 9)).unwrap();
        assert_eq!(finished.len() as u64, self.battles);
    }
}

async fn run(seed: u64, has_role: bool) {
    let members = [&*MANAGER, &*ANN, &*BEN, &*RED_CAPTAIN, &*RED_PLAYER, &*BLUE_PLAYER, &*GUEST];
    let mut model = Model {
        server: server().await,
        has_role,
        rolls: Rolls::new(Seed(seed), FightNumber(0)),
        next_figure: 900,
        histories: HashMap::new(),
        open: HashMap::new(),
        buttons: Vec::new(),
        battles: 0,
        figures_shown: 0,
    };
    model.server.set(Change::Role(has_role.then_some(MEMBERS))).await;
    let (mut member, mut before) = (members[0], Vec::new());
    for step in 0..STEPS {
        if model.rolls.chance(0.4) {
            member = members[model.rolls.below(members.len())];
        }
        let (reply, is_forgotten) = model.act(member, step).await;
        let after = model.stored();
        model.note_what_is_open(&members, &after);
        model.check_figures(member, &reply);
        model.check_losses(member, is_forgotten, &before, &after);
        // Sharing is a member's own choice to show something, and a watched fight would outlast its step.
        let kept = reply
            .buttons()
            .filter(|button| !["Share", "Watch", "Cancel"].iter().any(|word| button.label.starts_with(word)));
        model.buttons.extend(kept.map(|button| button.id.clone()));
        before = after;
    }
    assert!(model.figures_shown > STEPS / 10, "only {} figures were shown, which proves little", model.figures_shown);
}

#[tokio::test]
async fn in_an_open_server() {
    for seed in 0..3 {
        run(seed, false).await;
    }
}

#[tokio::test]
async fn in_a_server_with_a_role() {
    for seed in 3..6 {
        run(seed, true).await;
    }
}
