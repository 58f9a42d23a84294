//! Posts the card that asks for sheets, and keeps its list.

use ringside_engine::ItemId;
use ringside_engine::stored::{Camp, GuildLibrary, ItemKind, SavedItem};
use ringside_message::Post;
use ringside_roster::roster::Roster;
use ringside_roster::route::CallStep;
use ringside_roster::sheet_call::SheetCall;

use crate::access::Access;
use crate::{Answer, Denial, Error, Request};

impl Access<'_> {
    fn sheet_call(&self, id: ItemId) -> Result<(SavedItem, SheetCall), Error> {
        let item = Some(self.item(id)?).filter(|item| item.kind == ItemKind::SHEET_CALL).ok_or(Denial::ItemGone)?;
        Ok((item.clone(), item.read()?))
    }

    fn save_sheet_call(&self, item: SavedItem, call: &SheetCall) -> Result<ItemId, Error> {
        self.put(SavedItem { body: SavedItem::new(ItemKind::SHEET_CALL, "", item.owner, call).body, ..item })
    }

    /// A card is the same whoever taps it, and tells only whether the names on it have sheets.
    fn counted_sheets(&self, camp: Camp) -> Result<Roster, Error> {
        let mut items = self.guild.items_of_kind(&ItemKind::FIGHTER)?;
        items.retain(|item| [camp, Camp::Server].contains(&item.camp));
        items.sort_by_key(|item| item.camp);
        self.roster_of(&GuildLibrary::from(items))
    }

    fn card(&self, id: ItemId, call: &SheetCall) -> Result<Post, Error> {
        Ok(call.post(id, &self.counted_sheets(call.camp)?))
    }
}

/// A member has one list in each channel. It begins with the guild's own fighters that everybody may see.
pub(super) async fn post(request: Request<'_>) -> Result<Answer, Error> {
    let name = format!("{} {}", request.channel.0, request.caller().id.0);
    let card = request.transact(move |access| {
        access.admit()?;
        let earlier = access.guild.items_named(&name)?.into_iter().find(|item| item.kind == ItemKind::SHEET_CALL);
        if let Some((id, item)) = earlier.and_then(|item| Some((item.id?, item))) {
            return access.card(id, &item.read()?);
        }
        let mut call = SheetCall { camp: access.camp_for([]), names: Vec::new() };
        let roster = access.counted_sheets(Camp::Server)?;
        for fighter in roster.fighters.iter().filter(|fighter| access.settings.role.is_none() && roster.is_own(fighter))
        {
            call.add(&fighter.name);
        }
        let id = access.put(SavedItem::new(ItemKind::SHEET_CALL, &name, access.caller().id, &call))?;
        access.card(id, &call)
    });
    card.await.map(Answer::public)
}

pub(super) async fn tap(
    request: Request<'_>,
    id: ItemId,
    step: CallStep,
    fields: Vec<String>,
) -> Result<Answer, Error> {
    request
        .transact(move |access| {
            let (item, mut call) = access.sheet_call(id)?;
            if step == CallStep::Names {
                access.may_change(&item).then_some(()).ok_or(Denial::NotYours("this list".into()))?;
                let Some(names) = fields.first() else { return Ok(Answer::Form(call.form(id))) };
                call.set_names(names, &access.roster()?)?;
                access.save_sheet_call(item, &call)?;
            }
            access.card(id, &call).map(Answer::Update)
        })
        .await
}

/// Puts the caller's fighter on a card, and returns that.
pub(super) async fn list_caller(request: Request<'_>, id: ItemId) -> Result<Post, Error> {
    request
        .transact(move |access| {
            let (item, mut call) = access.sheet_call(id)?;
            let own = access.roster()?.me().ok().and_then(|own| own.id).map(|own| access.item(own)).transpose()?;
            if let Some(own) = own.filter(|own| [call.camp, Camp::Server].contains(&own.camp)) {
                call.add(&own.name);
                access.save_sheet_call(item, &call)?;
            }
            access.card(id, &call)
        })
        .await
}
