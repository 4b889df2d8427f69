//! How to play the duel.

use crate::kit::{HelpFor, HelpPage};

const RULES: &str = "Bring the enemy base to 0.\n\n\
    Your base makes one energy a turn, and generators make more. Energy is kept from turn to turn. \
    A faction's card costs {gold}that faction's energy{/}, and a card of no faction takes any. A green cost is a discount.\n\n\
    When you end your turn, each ship strikes the slot opposite, or the base if that is empty. Damage stays.\n\n\
    You draw a card each turn. With {gold}no deck left{/}, a draw costs your base 1, then 2, and so on.";
const WITH_POINTER: &str = "Click a card and then a slot, or drag it. Click a glowing card to activate it. \
Point at any card to read it, or at a base for its skills.\n\n\
    {gold}E{/} ends the turn, {gold}L{/} opens the log, and {gold}Esc{/} pauses.";
const WITH_FINGER: &str = "Tap a card to read it. Tap it again and then a slot to play it, or pull it there. \
Tap a glowing card to activate it, or hold it to read it.";
const ABILITIES: &str = "{gold}Entry{/} happens once, as the card is played.\n\
{gold}Automatic{/} happens as each of its owner's turns begins.\n\
{gold}Activated{/} happens when you choose it and pay, once a turn.\n\
{gold}Passive{/} always holds, for the ship itself.\n\
{gold}Exit{/} happens as the card is destroyed.\n\
{gold}Aura{/} holds for the rest of its side while the card is in play.\n\n\
{sky}Armour{/} blocks damage, {sky}thorns{/} strike back, {sky}splash{/} hits neighbours, {sky}pierce{/} carries on to the base, \
{sky}stealth{/} ignores blockers, {sky}leech{/} heals 1. A {sky}frozen{/} ship misses one strike.\n\n\
{sky}Heal{/} mends your base and {sky}repair{/} your ships. {sky}Salvage{/} takes a ship from your scrapyard, \
{sky}launch{/} makes 1/1 drones, and {sky}drain{/} takes the enemy's energy. \
The {sky}strongest{/} ship has most attack, and the {sky}weakest{/} least defence left.";

pub fn rules(_reader: HelpFor) -> Vec<HelpPage> {
    vec![
        HelpPage::new("How to play", RULES),
        HelpPage::new("Abilities", ABILITIES),
    ]
}

pub fn controls(reader: HelpFor) -> String {
    if reader.is_touch {
        WITH_FINGER
    } else {
        WITH_POINTER
    }
    .into()
}
