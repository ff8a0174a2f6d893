//! SQL that is written once for both databases. Only literals become query text; all else is a parameter.

use jiff::Timestamp;
use mailtag_model::{Id, TokenHash, Untrusted};
use serde::Serialize;

/// `sql!("… a = ? AND b IN ?", a, List(&bs))`: each `?` takes the next argument, which may be more SQL.
macro_rules! sql {
    ($text:literal $(, $param:expr)* $(,)?) => {{
        // The binding ends the borrows here, so that they aren't held across the caller's `await`.
        let sql = $crate::sql::Sql::new($text, &[$(&$param as &dyn $crate::sql::Param),*]);
        sql
    }};
}
pub(super) use sql;

/// A parameter or a column, in one of the three types that the schema uses. `None` is a null of that type.
#[derive(Clone, Debug)]
pub enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

/// A statement or a part of one, with a value for each `?` in its text.
#[derive(Clone, Debug, Default)]
pub struct Sql {
    pub text: String,
    pub values: Vec<Value>,
}

impl Sql {
    /// What `sql!` expands to. It panics unless there is one parameter for each `?`.
    pub fn new(template: &'static str, params: &[&dyn Param]) -> Self {
        let mut sql =
            Self { text: String::with_capacity(template.len() + 16), values: Vec::with_capacity(params.len()) };
        let mut pieces = template.split('?');
        sql.text.push_str(pieces.next().unwrap_or_default());
        for param in params {
            param.write(&mut sql);
            sql.text.push_str(pieces.next().expect("a placeholder for each parameter"));
        }
        assert!(pieces.next().is_none(), "a parameter for each placeholder");
        sql
    }

    /// The parts in order, with `separator` between them.
    pub fn join(parts: impl IntoIterator<Item = impl Param>, separator: &'static str) -> Self {
        let mut sql = Self::default();
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                sql.text.push_str(separator);
            }
            part.write(&mut sql);
        }
        sql
    }

    fn bind(&mut self, value: Value) {
        self.text.push('?');
        self.values.push(value);
    }
}

/// What can stand for a `?`: a value, a list or more SQL.
pub trait Param {
    fn write(&self, sql: &mut Sql);
}

impl Param for Sql {
    fn write(&self, sql: &mut Sql) {
        sql.text.push_str(&self.text);
        sql.values.extend_from_slice(&self.values);
    }
}

impl Param for &Sql {
    fn write(&self, sql: &mut Sql) {
        (*self).write(sql);
    }
}

/// The right side of `IN`. When empty it matches nothing, so never use it with `NOT IN`.
pub struct List<'a, T>(pub &'a [T]);

impl<T: Scalar> Param for List<'_, T> {
    fn write(&self, sql: &mut Sql) {
        match self.0 {
            [] => sql!("(NULL)"),
            items => sql!("(?)", Sql::join(items, ",")),
        }
        .write(sql);
    }
}

/// A value kept as JSON text.
pub struct Json<T>(pub T);

/// An enum without fields, kept as its name.
pub struct Word<T>(pub T);

/// A type that fits one column. PostgreSQL wants even a null to have the column's type.
pub trait Scalar {
    const NULL: Value;

    fn value(&self) -> Value;
}

impl<T: Scalar> Param for T {
    fn write(&self, sql: &mut Sql) {
        sql.bind(self.value());
    }
}

impl<T: Scalar + ?Sized> Scalar for &T {
    const NULL: Value = T::NULL;

    fn value(&self) -> Value {
        (*self).value()
    }
}

impl<T: Scalar> Scalar for Option<T> {
    const NULL: Value = T::NULL;

    fn value(&self) -> Value {
        self.as_ref().map_or(T::NULL, T::value)
    }
}

macro_rules! scalars {
    ($variant:ident: $(<$($generic:ident $(: $bound:path)?)?> $type:ty => $convert:expr;)*) => {$(
        impl<$($generic $(: $bound)?)?> Scalar for $type {
            const NULL: Value = Value::$variant(None);

            fn value(&self) -> Value {
                let convert: fn(&Self) -> _ = $convert;
                Value::$variant(Some(convert(self)))
            }
        }
    )*};
}

scalars! { Integer:
    <> i64 => |number| *number;
    <> u8 => |number| i64::from(*number);
    <> usize => |number| i64::try_from(*number).unwrap_or(i64::MAX);
    <> u64 => |number| i64::try_from(*number).unwrap_or(i64::MAX);
    <> bool => |truth| i64::from(*truth);
    <> Timestamp => |time| time.as_millisecond();
    <T> Id<T> => |id| id.number();
}

scalars! { Text:
    <> str => |text| text.to_owned();
    <> String => |text| text.clone();
    <> Untrusted => |text| text.as_str().to_owned();
    <T: Serialize> Json<T> => |json| json_text(&json.0);
    <T: Serialize> Word<T> => |word| json_text(&word.0).trim_matches('"').to_owned();
}

fn json_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types serialise")
}

scalars! { Bytes:
    <> Vec<u8> => |bytes| bytes.clone();
    <> TokenHash => |hash| hash.as_bytes().to_vec();
}
