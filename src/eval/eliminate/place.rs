//! Where a node stands, which decides whether it can be worked out earlier.

use crate::eval::typed::{Frequency, Node, Op};

#[derive(Clone, Copy)]
pub(super) struct Place {
    frequency: Frequency,
    pub are_dice_wanted: bool,
}

impl Place {
    pub fn root(are_dice_wanted: bool) -> Self {
        Self { frequency: Frequency::Once, are_dice_wanted }
    }

    fn of_child(self, parent: &Node, child: usize) -> Self {
        let own = match &parent.op {
            // Its value is not worked out in a throw that fails the condition.
            Op::Given { .. } if child == 0 => Frequency::AtMostOnce,
            _ => parent.frequency(child),
        };
        let are_dice_wanted = match &parent.op {
            Op::Let { value, .. } if child == 0 => value.ty.is_pool(),
            _ => parent.wants_dice_of(child, self.are_dice_wanted),
        };
        Self { frequency: self.frequency.max(own), are_dice_wanted }
    }

    pub fn children(self, node: &mut Node) -> Vec<(&mut Node, Self)> {
        let places: Vec<_> = (0..node.children().len()).map(|child| self.of_child(node, child)).collect();
        node.children_mut().into_iter().zip(places).collect()
    }

    pub fn is_always_reached(self) -> bool {
        self.frequency == Frequency::Once
    }

    /// Whether a node that stands here can be worked out once, and in every throw, with no change to the result.
    pub fn can_give_up(self, node: &Node) -> bool {
        match self.frequency {
            Frequency::Once => true,
            Frequency::AtMostOnce => node.is_harmless(),
            Frequency::Repeated => node.is_settled() && node.is_harmless(),
        }
    }
}
