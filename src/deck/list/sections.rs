//! Following a list through its headings and blank lines, to know which cards are in the main deck.

use super::heading::Heading;

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Main,
    /// A side section that has no cards yet.
    SideOpened,
    /// One that lasts until the next heading.
    Side,
    /// One whose first line was a heading, such as `Creatures`. It lasts until the main deck is named.
    SideInParts,
}

#[derive(Default)]
pub(super) struct Sections {
    section: Section,
    /// Whether the side section's own heading was written as a comment.
    is_side_a_comment: bool,
    has_side: bool,
    is_after_blank: bool,
    /// The first line of each run of cards, and whether only blank lines set it off from the last.
    blocks: Vec<(usize, bool)>,
    is_in_block: bool,
    is_headed: bool,
}

impl Sections {
    pub fn is_aside(&self) -> bool {
        self.section != Section::Main
    }

    pub fn blank(&mut self) {
        (self.is_after_blank, self.is_in_block) = (true, false);
    }

    pub fn cards(&mut self, line: usize) {
        if self.section == Section::SideOpened {
            self.section = Section::Side;
        }
        if !self.is_in_block {
            self.blocks.push((line, !self.is_headed));
        }
        (self.is_in_block, self.is_headed, self.is_after_blank) = (true, false, false);
    }

    /// Returns whether a heading that does not name the main deck has ended a side section.
    pub fn heading(&mut self, heading: Heading, is_comment: bool) -> bool {
        let ends_side = matches!((heading, self.section), (Heading::Other, Section::Side));
        self.section = match (heading, self.section) {
            (Heading::Sideboard, _) => Section::SideOpened,
            (Heading::Main, _) | (Heading::Other, Section::Main | Section::Side) => Section::Main,
            // After a blank line the side section was empty, and this is the next.
            (Heading::Other, Section::SideOpened) if self.is_after_blank => Section::Main,
            (Heading::Other, _) => Section::SideInParts,
        };
        if self.section == Section::SideOpened {
            (self.has_side, self.is_side_a_comment) = (true, is_comment);
        }
        (self.is_in_block, self.is_headed, self.is_after_blank) = (false, true, false);
        ends_side
    }

    /// Whether a comment here would be a heading, and not a remark on the cards round it.
    pub fn is_headed_by_comments(&self) -> bool {
        self.is_after_blank || (self.section == Section::Side && self.is_side_a_comment)
    }

    /// Where the second of two runs of cards starts, if nothing heads it. That is how some programs
    /// write a sideboard.
    pub fn unheaded_sideboard(&self) -> Option<usize> {
        let (&(line, is_unheaded), earlier) = self.blocks.split_last()?;
        let is_sole_gap = earlier.iter().skip(1).all(|&(_, is_unheaded)| !is_unheaded);
        (is_unheaded && !earlier.is_empty() && is_sole_gap && !self.has_side).then_some(line)
    }
}
