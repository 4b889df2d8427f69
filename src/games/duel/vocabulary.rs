//! Abilities are data: short English phrases, each of which stands for one rule.

use super::Kind;
use crate::deck::{AbilityGroup, CardDef, CardId, CardSet, Stat};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Opposite,
    Strongest,
    Weakest,
    AllShips,
    Base,
}

/// Something that happens once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Effect {
    Deal(i32, Target),
    Destroy,
    Freeze,
    Return,
    Raze,
    Heal(i32),
    Repair(i32),
    Draw(i32),
    Salvage(i32),
    /// Of one energy, or else of the base's.
    Gain(i32, Option<usize>),
    Drain(i32),
    Launch(i32),
    Grow(i32, i32),
    Rally(i32, i32),
    Fortify(i32),
}

impl Effect {
    /// Whether it is aimed at one of the enemy's ships or structures.
    pub fn needs_enemy_card(self) -> bool {
        match self {
            Self::Deal(_, target) => target != Target::Base,
            Self::Destroy | Self::Freeze | Self::Return | Self::Raze => true,
            _ => false,
        }
    }
}

/// What a ship has of itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trait {
    Armour,
    Thorns,
    Splash,
    Leech,
    Pierce,
    Stealth,
}

/// What a card or a skill does for the rest of its side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aura {
    Boost {
        attack: i32,
        defence: i32,
        costs: (i32, i32),
    },
    Armour(i32),
    Discount {
        kind: Kind,
        by: i32,
        from: i32,
    },
    Healing(i32),
    OnLoss(Effect),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    When(AbilityGroup, Effect),
    Activated(i32, Effect),
    Has(Trait, i32),
    Aura(Aura),
}

/// A card as the rules see it.
#[derive(Clone, Debug)]
pub(super) struct Design {
    pub card: CardDef,
    pub kind: Kind,
    pub cost: i32,
    pub energy: Option<usize>,
    pub attack: i32,
    pub defence: i32,
    pub rules: Vec<Rule>,
}

impl Design {
    pub fn new(card: &CardDef, set: &CardSet) -> Result<Self, String> {
        let kind = [
            ("ship", Kind::Ship),
            ("structure", Kind::Structure),
            ("action", Kind::Action),
        ];
        let kind = kind
            .into_iter()
            .find(|(name, _)| card.kind.eq_ignore_ascii_case(name))
            .ok_or("it is not a ship, a structure or an action")?
            .1;
        let number = |stat: &Option<Stat>| {
            stat.as_ref()
                .map_or(Some(0), Stat::number)
                .filter(|n| (0..100).contains(n))
                .ok_or("its numbers must be from 0 to 99")
        };
        let rules = card.abilities.iter().map(|ability| {
            rule(ability.group, &ability.text, set).ok_or(format!(
                "`{}` is not a known {} ability",
                ability.text,
                ability.group.name()
            ))
        });
        let count = |group| {
            card.abilities
                .iter()
                .filter(|ability| ability.group == group)
                .count()
        };
        match kind {
            _ if count(AbilityGroup::Activated) > 1 => {
                return Err("it has more than one activated ability".into());
            }
            Kind::Action if count(AbilityGroup::Entry) < card.abilities.len() => {
                return Err("an action can have only entry abilities".into());
            }
            Kind::Structure if count(AbilityGroup::Passive) > 0 => {
                return Err("only a ship can have passive abilities".into());
            }
            Kind::Ship if number(&card.defence)? == 0 => {
                return Err("a ship needs a defence".into());
            }
            _ => {}
        }
        Ok(Self {
            card: card.clone(),
            kind,
            cost: number(&card.cost)?,
            energy: set.faction_of(card).and_then(|faction| faction.energy),
            attack: number(&card.attack)?,
            defence: number(&card.defence)?,
            rules: rules.collect::<Result<_, _>>()?,
        })
    }

    pub fn drone() -> Self {
        let mut card = CardDef::new(CardId::MAX, "Drone");
        (card.kind, card.attack, card.defence) =
            ("Ship".into(), Some(Stat::Number(1)), Some(Stat::Number(1)));
        Self {
            card,
            kind: Kind::Ship,
            cost: 0,
            energy: None,
            attack: 1,
            defence: 1,
            rules: Vec::new(),
        }
    }

    pub fn activated(&self) -> Option<(i32, Effect)> {
        self.rules.iter().find_map(|rule| {
            if let Rule::Activated(cost, effect) = *rule {
                Some((cost, effect))
            } else {
                None
            }
        })
    }
}

/// A phrase in lower case with `#` for each number, and the first three numbers, each at most 99.
fn pattern(text: &str) -> (String, [i32; 3]) {
    let characters: Vec<char> = text
        .trim()
        .trim_end_matches('.')
        .to_lowercase()
        .chars()
        .collect();
    let (mut pattern, mut numbers) = (String::new(), Vec::new());
    for run in characters
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
        .map(String::from_iter)
    {
        match run.parse().ok().filter(|&number| number < 100) {
            Some(number) => {
                numbers.push(number);
                pattern.push('#');
            }
            None => pattern += &run,
        }
    }
    (
        pattern,
        [0, 1, 2].map(|i| numbers.get(i).copied().unwrap_or(0)),
    )
}

fn effect(text: &str, set: &CardSet) -> Option<Effect> {
    let (phrase, [n, m, _]) = pattern(text);
    Some(match phrase.as_str() {
        "deal # to the opposite ship" => Effect::Deal(n, Target::Opposite),
        "deal # to the strongest enemy ship" => Effect::Deal(n, Target::Strongest),
        "deal # to the weakest enemy ship" => Effect::Deal(n, Target::Weakest),
        "deal # to all enemy ships" => Effect::Deal(n, Target::AllShips),
        "deal # to the enemy base" => Effect::Deal(n, Target::Base),
        "destroy the strongest enemy ship" => Effect::Destroy,
        "freeze the strongest enemy ship" => Effect::Freeze,
        "return the strongest enemy ship" => Effect::Return,
        "destroy the newest enemy structure" => Effect::Raze,
        "heal #" => Effect::Heal(n),
        "repair #" => Effect::Repair(n),
        "draw #" => Effect::Draw(n),
        "salvage #" => Effect::Salvage(n),
        "drain #" => Effect::Drain(n),
        "launch #" => Effect::Launch(n),
        "this ship gains +#/+#" => Effect::Grow(n, m),
        "your ships gain +#/+#" => Effect::Rally(n, m),
        other => {
            let name = other.strip_prefix("gain # ")?;
            Effect::Gain(
                n,
                Some(
                    set.energies()
                        .iter()
                        .position(|energy| energy.to_lowercase() == name)?,
                ),
            )
        }
    })
}

fn aura(text: &str, set: &CardSet) -> Option<Aura> {
    let (phrase, [a, b, c]) = pattern(text);
    Some(match phrase.as_str() {
        "other ships get +#/+#" => Aura::Boost {
            attack: a,
            defence: b,
            costs: (0, 99),
        },
        "ships that cost # or more get +#/+#" => Aura::Boost {
            attack: b,
            defence: c,
            costs: (a, 99),
        },
        "ships that cost # or less get +#/+#" => Aura::Boost {
            attack: b,
            defence: c,
            costs: (0, a),
        },
        "ships have armour #" => Aura::Armour(a),
        "ships cost # less" => Aura::Discount {
            kind: Kind::Ship,
            by: a,
            from: 0,
        },
        "structures cost # less" => Aura::Discount {
            kind: Kind::Structure,
            by: a,
            from: 0,
        },
        "actions cost # less" => Aura::Discount {
            kind: Kind::Action,
            by: a,
            from: 0,
        },
        "actions that cost # or more cost # less" => Aura::Discount {
            kind: Kind::Action,
            by: b,
            from: a,
        },
        "healing is # greater" => Aura::Healing(a),
        _ => Aura::OnLoss(effect(
            text.trim_end_matches('.')
                .strip_suffix(" when your ship is destroyed")?,
            set,
        )?),
    })
}

fn rule(group: AbilityGroup, text: &str, set: &CardSet) -> Option<Rule> {
    let (phrase, [n, ..]) = pattern(text);
    Some(match (group, phrase.as_str()) {
        (AbilityGroup::Passive, "armour #") => Rule::Has(Trait::Armour, n),
        (AbilityGroup::Passive, "thorns #") => Rule::Has(Trait::Thorns, n),
        (AbilityGroup::Passive, "splash #") => Rule::Has(Trait::Splash, n),
        (AbilityGroup::Passive, "leech") => Rule::Has(Trait::Leech, 1),
        (AbilityGroup::Passive, "pierce") => Rule::Has(Trait::Pierce, 1),
        (AbilityGroup::Passive, "stealth") => Rule::Has(Trait::Stealth, 1),
        (AbilityGroup::Passive, _) => return None,
        (AbilityGroup::Aura, _) => Rule::Aura(aura(text, set)?),
        (AbilityGroup::Activated, _) => Rule::Activated(
            n,
            effect(
                text.split_once(':')
                    .filter(|_| phrase.starts_with("pay #:"))?
                    .1,
                set,
            )?,
        ),
        _ => Rule::When(group, effect(text, set)?),
    })
}

/// A skill's modifier: an aura, or something that happens before the first turn.
pub(super) fn modifier(text: &str, set: &CardSet) -> Option<Rule> {
    let (phrase, [n, ..]) = pattern(text);
    let at_start = match phrase.trim_end_matches('s') {
        "your base has # more health" => Effect::Fortify(n),
        "start with # more card" => Effect::Draw(n),
        "start with # more energy" => Effect::Gain(n, None),
        "start with # drone" => Effect::Launch(n),
        _ => return aura(text, set).map(Rule::Aura),
    };
    Some(Rule::When(AbilityGroup::Entry, at_start))
}
