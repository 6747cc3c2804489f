//! Typed access to a TOML document, with errors that know their place.

use toml_edit::{ArrayOfTables, Item, TableLike};

use crate::names;
use crate::names::UnknownName;
use crate::sim::{Cost, Key, Kind, Value};
use crate::units::Nanos;

#[derive(Debug)]
pub struct Fault {
    pub byte: usize,
    pub message: String,
}

pub type Read<T> = Result<T, Fault>;

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    table: &'a dyn TableLike,
    name: &'a str,
    byte: usize,
}

#[derive(Clone, Copy)]
enum Node<'a> {
    Value(&'a toml_edit::Value),
    Table(&'a dyn TableLike),
    Tables(&'a ArrayOfTables),
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub name: &'a str,
    node: Node<'a>,
    byte: usize,
}

impl<'a> Fields<'a> {
    pub fn top(table: &'a dyn TableLike) -> Self {
        Self { table, name: "", byte: 0 }
    }

    pub fn fault<T>(&self, message: String) -> Read<T> {
        Err(Fault { byte: self.byte, message })
    }

    pub fn get(&self, name: &str) -> Option<Field<'a>> {
        let (key, item) = self.table.get_key_value(name)?;
        let node = match item {
            Item::Value(value) => Node::Value(value),
            Item::Table(table) => Node::Table(table),
            Item::ArrayOfTables(tables) => Node::Tables(tables),
            Item::None => return None,
        };
        Some(Field { name: key.get(), node, byte: key.span().map_or(self.byte, |span| span.start) })
    }

    pub fn all(&self) -> impl Iterator<Item = Field<'a>> {
        self.table.iter().filter_map(|(name, _)| self.get(name))
    }

    pub fn require(&self, name: &str) -> Read<Field<'a>> {
        self.get(name)
            .map_or_else(|| self.fault(format!("{} needs the key \"{name}\"", self.place())), Ok)
    }

    pub fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(Field<'a>) -> Read<T>,
    ) -> Read<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// Each table of a list, read in turn.
    pub fn each<T>(&self, name: &str, read: impl FnMut(Self) -> Read<T>) -> Read<Vec<T>> {
        self.optional(name, Field::tables)?.unwrap_or_default().into_iter().map(read).collect()
    }

    /// Refuses any key but these.
    pub fn only(self, allowed: &[&str]) -> Read<Self> {
        let Some(Field { name, byte, .. }) =
            self.all().find(|field| !allowed.contains(&field.name))
        else {
            return Ok(self);
        };
        let hint = match Key::named(name) {
            Some(key) if key.is_machine() => {
                "; it belongs in [machine], or in a lane's machine = { … }".into()
            }
            Some(key) if key.is_network() => {
                "; it belongs in [network], or in a lane's network = { … }".into()
            }
            Some(_) => "; it belongs in a [[lane]]".into(),
            None => names::suggestion(name, allowed),
        };
        let stop = if hint.ends_with('?') { "" } else { "." };
        let (place, allowed) = (self.place(), allowed.join(", "));
        Err(Fault {
            byte,
            message: format!("unknown key \"{name}\" in {place}{hint}{stop} Allowed: {allowed}"),
        })
    }

    fn place(&self) -> String {
        if self.name.is_empty() { "the file".into() } else { format!("[{}]", self.name) }
    }
}

impl<'a> Field<'a> {
    /// `why` goes after the key's name.
    pub fn fault<T>(self, why: impl std::fmt::Display) -> Read<T> {
        Err(Fault { byte: self.byte, message: format!("{} {why}", self.name) })
    }

    /// Points at the key, with a message that names it in its own way.
    pub fn fault_in_full<T>(self, message: impl std::fmt::Display) -> Read<T> {
        Err(Fault { byte: self.byte, message: message.to_string() })
    }

    pub fn check<T>(self, result: Result<T, impl std::fmt::Display>) -> Read<T> {
        result.or_else(|why| self.fault(why))
    }

    pub fn is_table(self) -> bool {
        matches!(self.node, Node::Table(_) | Node::Value(toml_edit::Value::InlineTable(_)))
    }

    pub fn table(self) -> Read<Fields<'a>> {
        let table: &dyn TableLike = match self.node {
            Node::Table(table) => table,
            Node::Value(toml_edit::Value::InlineTable(table)) => table,
            _ => {
                return self
                    .fault(format!("must be one table: [{0}], or {0} = {{ … }}", self.name));
            }
        };
        Ok(Fields { table, name: self.name, byte: self.byte })
    }

    /// One value alone counts as a list of one.
    pub fn list(self) -> Vec<Self> {
        let within = |node: Node<'a>, span: Option<std::ops::Range<usize>>| Self {
            node,
            byte: span.map_or(self.byte, |span| span.start),
            ..self
        };
        match self.node {
            Node::Tables(tables) => {
                tables.iter().map(|table| within(Node::Table(table), table.span())).collect()
            }
            Node::Value(toml_edit::Value::Array(values)) => {
                values.iter().map(|value| within(Node::Value(value), value.span())).collect()
            }
            _ => vec![self],
        }
    }

    pub fn tables(self) -> Read<Vec<Fields<'a>>> {
        let table = |entry: Self| {
            entry
                .table()
                .or_else(|_| entry.fault(format!("must be written as [[{}]] tables", self.name)))
        };
        self.list().into_iter().map(table).collect()
    }

    /// A string, number or flag as it would be typed, so that files and controls share one parser.
    pub fn text(self) -> Read<String> {
        match self.node {
            Node::Value(toml_edit::Value::String(text)) => Ok(text.value().clone()),
            Node::Value(toml_edit::Value::Integer(number)) => Ok(number.value().to_string()),
            Node::Value(toml_edit::Value::Float(number)) => Ok(number.value().to_string()),
            Node::Value(toml_edit::Value::Boolean(flag)) => Ok(flag.value().to_string()),
            _ => self.fault("must be one value, not a list, a table or a date"),
        }
    }

    pub fn setting(self, key: Key) -> Read<Value> {
        self.check(key.parse(&self.text()?))
    }

    /// The one of these things that it names.
    pub fn one_of<T: Copy>(
        self,
        things: impl Iterator<Item = T> + Clone,
        name_of: impl Fn(T) -> &'static str,
    ) -> Read<T> {
        self.check(names::choose_from(&self.text()?, things, name_of))
    }

    pub fn time(self, low: Nanos, high: Nanos) -> Read<Nanos> {
        Ok(self.of_kind(Kind::Time(low, high))?.time().unwrap_or_default())
    }

    pub fn cost(self) -> Read<Cost> {
        Ok(self.of_kind(Kind::Cost)?.cost().unwrap_or_default())
    }

    pub fn count(self, low: u32, high: u32) -> Read<u32> {
        Ok(self.of_kind(Kind::Count(low, high))?.number().unwrap_or_default() as u32)
    }

    /// A count that may be too large for a float.
    pub fn large_count(self) -> Read<u64> {
        let text = self.text()?;
        text.parse()
            .or_else(|_| self.fault(format!("must be a whole number from 0 up, not \"{text}\"")))
    }

    pub fn number(self, low: f64, high: f64) -> Read<f64> {
        Ok(self.of_kind(Kind::Number(low, high))?.number().unwrap_or_default())
    }

    pub fn flag(self) -> Read<bool> {
        Ok(self.of_kind(Kind::Flag)? == Value::Flag(true))
    }

    /// The number of the lane that it names.
    pub fn lane(self, lanes: &[String]) -> Read<usize> {
        self.check(find_lane(&self.text()?, lanes))
    }

    pub fn of_kind(self, kind: Kind) -> Read<Value> {
        self.check(kind.parse(&self.text()?))
    }
}

/// Two lanes' names may differ only in case, so the exact name goes first.
pub fn find_lane(name: &str, lanes: &[String]) -> Result<usize, UnknownName> {
    match lanes.iter().position(|lane| lane == name) {
        Some(lane) => Ok(lane),
        None => names::choose_from(name, 0..lanes.len(), |lane| &lanes[lane]),
    }
}
