//! The grammar of DOT, to nodes and edges. The library's parser has no limit on nesting, prints its errors, and does
//! not know `a -> {b c}`.

use super::tokens::Tokens;
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use crate::import::format::at_line;
use crate::import::workflow::check_task_count;
use layout::gv::parser::Token;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::{discriminant, take};
use std::rc::Rc;

/// By key in lower case.
pub(super) type Attributes = BTreeMap<&'static str, Rc<str>>;

#[derive(Default)]
pub(super) struct Graph {
    /// In the order of their first mention.
    pub nodes: Vec<(String, Attributes)>,
    /// By tail and head. An edge that is listed twice counts once.
    pub edges: BTreeMap<(usize, usize), Rc<Attributes>>,
}

/// What `node [...]` and `edge [...]` have set so far, here or further out.
#[derive(Clone, Default)]
struct Defaults {
    node: Attributes,
    edge: Attributes,
    depth: usize,
}

struct Parser<'a> {
    text: &'a str,
    lines_before: usize,
    wanted: &'a [&'static str],
    tokens: Tokens,
    token: Token,
    graph: Graph,
    indices: BTreeMap<String, usize>,
    /// The nodes of each subgraph that has a name, which a later mention stands for too.
    subgraphs: BTreeMap<String, BTreeSet<usize>>,
    /// Edges and members of subgraphs so far, which a few lines can multiply.
    listed: usize,
}

/// Keeps only the `wanted` attributes.
pub(super) fn parse(text: &str, lines_before: usize, wanted: &[&'static str]) -> Result<Graph, Problem> {
    let mut tokens = Tokens::new(text);
    let token = tokens.next();
    let (graph, indices, subgraphs) = Default::default();
    let mut parser =
        Parser { text, lines_before, wanted, tokens, token, graph, indices, subgraphs, listed: 0 };
    parser.eat(&Token::StrictKW);
    if !parser.eat(&Token::DigraphKW) {
        return Err(parser.undirected());
    }
    parser.name();
    parser.block(Defaults::default())?;
    parser.eat(&Token::Semicolon);
    if !parser.eat(&Token::EOF) {
        return Err(
            parser.fault(say!("something follows the graph's last brace"), say!("Keep one graph in a file"))
        );
    }
    Ok(parser.graph)
}

impl Parser<'_> {
    fn fault(&self, cause: String, remedy: String) -> Problem {
        let earlier = self.text.chars().take(self.tokens.start).filter(|&letter| letter == '\n').count();
        at_line(self.lines_before + earlier + 1, cause, remedy)
    }

    fn unexpected(&self) -> Problem {
        let cause = match self.token {
            Token::EOF => say!("the graph ends too early"),
            Token::Error(_) => say!("this is not DOT, or a quote or a comment never closes"),
            _ => say!("DOT does not allow this here"),
        };
        self.fault(
            cause,
            say!("Check the braces, brackets and quotes, and put quotes around a name with signs in it"),
        )
    }

    fn undirected(&self) -> Problem {
        self.fault(
            say!("an edge with no direction does not say which task comes first"),
            say!("Use digraph, and edges like a -> b"),
        )
    }

    fn is_at(&self, token: &Token) -> bool {
        discriminant(&self.token) == discriminant(token)
    }

    fn eat(&mut self, token: &Token) -> bool {
        let is_next = self.is_at(token);
        if is_next {
            self.token = self.tokens.next();
        }
        is_next
    }

    fn name(&mut self) -> Option<String> {
        let Token::Identifier(name) = &mut self.token else { return None };
        let name = take(name);
        self.token = self.tokens.next();
        Some(name)
    }

    fn required_name(&mut self) -> Result<String, Problem> {
        self.name().ok_or_else(|| self.unexpected())
    }

    fn count(&mut self, more: usize) -> Result<(), Problem> {
        self.listed = self.listed.saturating_add(more);
        if self.listed <= limits::TIMES {
            return Ok(());
        }
        let cause =
            say!("the graph has more than the limit of {limit} edges", limit = grouped(limits::TIMES));
        Err(self.fault(cause, say!("Use a smaller graph")))
    }

    /// `{ … }`, and the nodes that are mentioned in it.
    fn block(&mut self, mut defaults: Defaults) -> Result<BTreeSet<usize>, Problem> {
        defaults.depth += 1;
        if defaults.depth > limits::NESTING {
            let cause = say!("it is nested deeper than the limit of {most}", most = limits::NESTING);
            return Err(self.fault(cause, say!("Remove the extra brackets")));
        }
        if !self.eat(&Token::OpenBrace) {
            return Err(self.unexpected());
        }
        let mut members = BTreeSet::new();
        while !self.eat(&Token::CloseBrace) {
            if self.eat(&Token::NodeKW) {
                defaults.node.extend(self.attributes()?);
            } else if self.eat(&Token::EdgeKW) {
                defaults.edge.extend(self.attributes()?);
            } else if self.eat(&Token::GraphKW) {
                self.attributes()?;
            } else if !self.eat(&Token::Semicolon) {
                members.extend(self.statement(&defaults)?);
            }
        }
        Ok(members)
    }

    /// Nodes, a chain of edges, a subgraph or `key = value`.
    fn statement(&mut self, defaults: &Defaults) -> Result<Vec<usize>, Problem> {
        let first = self.name();
        if first.is_some() && self.eat(&Token::Equal) {
            return self.required_name().map(|_| Vec::new());
        }
        let is_subgraph = first.is_none();
        let mut chain = vec![self.end(first, defaults)?];
        while self.eat(&Token::ArrowRight) {
            let name = self.name();
            chain.push(self.end(name, defaults)?);
        }
        if self.is_at(&Token::ArrowLine) {
            return Err(self.undirected());
        }
        let own = self.attributes()?;
        if let [nodes] = &chain[..] {
            nodes
                .iter()
                .filter(|_| !is_subgraph)
                .for_each(|&node| self.graph.nodes[node].1.extend(own.clone()));
        }
        let attributes: Rc<Attributes> = Rc::new(defaults.edge.clone().into_iter().chain(own).collect());
        for pair in chain.windows(2) {
            self.count(pair[0].len().saturating_mul(pair[1].len()))?;
            for edge in pair[0].iter().flat_map(|&tail| pair[1].iter().map(move |&head| (tail, head))) {
                let known = self.graph.edges.entry(edge).or_insert_with(|| attributes.clone());
                if !Rc::ptr_eq(known, &attributes) {
                    Rc::make_mut(known).extend(Attributes::clone(&attributes));
                }
            }
        }
        Ok(chain.concat())
    }

    /// One end of an edge: the nodes in a list that begins with `name`, or without one those of a subgraph.
    fn end(&mut self, name: Option<String>, defaults: &Defaults) -> Result<Vec<usize>, Problem> {
        let Some(name) = name else { return self.subgraph(defaults) };
        let mut nodes = vec![self.node(name, defaults)?];
        while self.eat(&Token::Comma) {
            let name = self.required_name()?;
            nodes.push(self.node(name, defaults)?);
        }
        Ok(nodes)
    }

    fn subgraph(&mut self, defaults: &Defaults) -> Result<Vec<usize>, Problem> {
        let name = if self.eat(&Token::SubgraphKW) { self.name() } else { None };
        let members = self.block(defaults.clone())?;
        let Some(name) = name else { return Ok(members.into_iter().collect()) };
        let known = self.subgraphs.entry(name).or_default();
        let earlier = known.len();
        known.extend(members);
        let all = known.iter().copied().collect();
        self.count(earlier)?;
        Ok(all)
    }

    fn node(&mut self, name: String, defaults: &Defaults) -> Result<usize, Problem> {
        // A port only says where the arrow is drawn.
        while self.eat(&Token::Colon) {
            self.required_name()?;
        }
        let nodes = &mut self.graph.nodes;
        let index = *self.indices.entry(name).or_insert_with_key(|name| {
            nodes.push((name.clone(), defaults.node.clone()));
            nodes.len() - 1
        });
        check_task_count(nodes.len()).map(|()| index)
    }

    fn attributes(&mut self) -> Result<Attributes, Problem> {
        let mut attributes = Attributes::new();
        while self.eat(&Token::OpenBracket) {
            while !self.eat(&Token::CloseBracket) {
                let key = self.required_name()?;
                if !self.eat(&Token::Equal) {
                    return Err(self.unexpected());
                }
                let value = self.required_name()?;
                let key = self.wanted.iter().find(|wanted| wanted.eq_ignore_ascii_case(&key));
                attributes.extend(key.map(|&key| (key, value.into())));
                while self.eat(&Token::Comma) || self.eat(&Token::Semicolon) {}
            }
        }
        Ok(attributes)
    }
}
