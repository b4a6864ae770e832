//! The nodes and edges of the graph, within a limit of memory.

use std::{
    collections::HashMap,
    ops::{Index, IndexMut},
};

use super::node::Node;
use crate::{
    game::{MoveList, PositionKey},
    sys::memory::{MIB, has_room_for},
};

/// For the node, its edges, its place in the index while that doubles, and its part of a fixpoint.
const BYTES_A_NODE: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub u32);

pub struct Store {
    nodes: Vec<Node>,
    edges: Vec<NodeId>,
    /// Keys are kept as bytes, which need no padding.
    index: HashMap<[u8; 16], NodeId>,
    most_nodes: usize,
}

impl Store {
    pub fn new(bytes: usize) -> Self {
        let most_nodes = (bytes / BYTES_A_NODE).min(u32::MAX as usize / MoveList::CAPACITY);
        Self { nodes: Vec::new(), edges: Vec::new(), index: HashMap::new(), most_nodes }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether it may lack room for the moves of one more position.
    pub fn is_full(&self) -> bool {
        self.len() + MoveList::CAPACITY >= self.most_nodes
    }

    pub fn find(&self, key: PositionKey) -> Option<NodeId> {
        self.index.get(&key.0.to_le_bytes()).copied()
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        let id = NodeId(self.len() as u32);
        // The system is asked a doubling ahead, since an allocation that fails would end the process.
        if id.0 >= 1024 && id.0.is_power_of_two() && !has_room_for(1 + 4 * self.len() * BYTES_A_NODE / MIB) {
            self.most_nodes = self.len();
        }
        self.nodes.push(node);
        self.index.insert(node.key.0.to_le_bytes(), id);
        id
    }

    pub fn set_children(&mut self, id: NodeId, mut children: Vec<NodeId>) {
        children.sort_unstable();
        children.dedup();
        (self[id].first_edge, self[id].edges) = (self.edges.len() as u32, Some(children.len() as u8));
        self.edges.extend(children);
    }

    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.edges[self[id].first_edge as usize..][..self[id].edges.unwrap_or(0).into()]
    }

    /// A node with what follows from its children.
    pub fn updated(&self, id: NodeId) -> Node {
        self[id].with_children(self.children(id).iter().map(|&child| &self[child]))
    }
}

impl Index<NodeId> for Store {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<NodeId> for Store {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}
