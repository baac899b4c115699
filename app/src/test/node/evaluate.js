// Runs the part of Power Query that the exported queries use, on a parsed query. Power Query's own engine runs only on
// Windows. Anything unknown fails, as does a column that is missing or named twice. Values keep the types of their JSON.
const must = (holds, problem) => {
  if (!holds) throw new Error(problem);
};

function table(columns, rows) {
  must(new Set(columns).size === columns.length, `A column is repeated in ${columns}`);
  return { columns, rows };
}

function having(source, columns) {
  columns.forEach((name) => must(source.columns.includes(name), `No column ${name} among ${source.columns}`));
  return source;
}

const firsts = (pairs) => pairs.map(([name]) => name);
const mapRows = (source, change) => table(source.columns, source.rows.map((row) => ({ ...row, ...change(row) })));

function grouped(source, column) {
  const groups = new Map();
  for (const row of having(source, [column]).rows) {
    if (!groups.has(row[column])) groups.set(row[column], []);
    groups.get(row[column]).push(row);
  }
  return (value) => (value === null ? [] : groups.get(value) ?? []);
}

function library(stored) {
  const rows = Object.entries(stored.tables).map(([Item, Data]) => ({ Schema: stored.schema, Item, Data }));
  return {
    'PostgreSQL.Database': () => table(['Schema', 'Item', 'Data'], rows),
    'List.Contains': (list, value) => list.includes(value),
    'Table.SelectRows': (source, test) => table(source.columns, source.rows.filter(test)),
    'Table.SelectColumns': (source, names) =>
      table(names, having(source, names).rows.map((row) => Object.fromEntries(names.map((name) => [name, row[name]])))),
    'Table.RenameColumns': (source, pairs) => {
      const renamed = (name) => new Map(pairs).get(name) ?? name;
      const rows = source.rows.map((row) => Object.fromEntries(source.columns.map((name) => [renamed(name), row[name]])));
      return table(having(source, firsts(pairs)).columns.map(renamed), rows);
    },
    'Table.Join': (left, leftKey, right, rightKey, kind) => {
      must(kind === 'inner', 'Another kind of join');
      const matches = grouped(right, rightKey);
      const rows = having(left, [leftKey]).rows.flatMap((row) => matches(row[leftKey]).map((other) => ({ ...row, ...other })));
      return table([...left.columns, ...right.columns], rows);
    },
    'Table.NestedJoin': (left, [leftKey], right, [rightKey], name, kind) => {
      must(kind === 'left', 'Another kind of join');
      const matches = grouped(right, rightKey);
      const joined = mapRows(having(left, [leftKey]), (row) => ({ [name]: table(right.columns, matches(row[leftKey])) }));
      return table([...left.columns, name], joined.rows);
    },
    'Table.ExpandTableColumn': (source, nested, [inner], [name]) =>
      table(
        having(source, [nested]).columns.map((column) => (column === nested ? name : column)),
        source.rows.flatMap((row) => {
          const found = having(row[nested], [inner]).rows;
          return (found.length ? found : [{ [inner]: null }]).map((other) => ({ ...row, [name]: other[inner] }));
        }),
      ),
    'Table.ReplaceValue': (source, old, replacement, replacer, [name]) =>
      mapRows(having(source, [name]), (row) => ({ [name]: replacer(row[name], old(row), replacement) })),
    'Table.TransformColumns': (source, pairs) => having(source, firsts(pairs)),
    'Table.TransformColumnTypes': (source, pairs) => having(source, firsts(pairs)),
    'JoinKind.Inner': 'inner',
    'JoinKind.LeftOuter': 'left',
    'Int64.Type': 'type',
    'Currency.Type': 'type',
  };
}

const text = (literal) =>
  literal.slice(1, -1).replace(/""|#\(([0-9A-F]{4})\)/g, (_, code) => (code ? String.fromCharCode(parseInt(code, 16)) : '"'));
const name = (identifier) => (identifier.literal.startsWith('#"') ? text(identifier.literal.slice(1)) : identifier.literal);
const items = (wrapper) => wrapper.elements.map((element) => element.node);

function field(record, selector) {
  const key = name(selector.content);
  must(key in record, `No field ${key}`);
  return record[key];
}

function run(node, scope) {
  const of = (child) => run(child, scope);
  switch (node.kind) {
    case 'LiteralExpression':
      return node.literal.startsWith('"') ? text(node.literal) : JSON.parse(node.literal);
    case 'IdentifierExpression':
      must(name(node.identifier) in scope, `Nothing is named ${node.identifier.literal}`);
      return scope[name(node.identifier)];
    case 'LetExpression': {
      const steps = Object.create(scope);
      for (const step of items(node.variableList)) {
        must(!Object.hasOwn(steps, name(step.key)), `Two steps are named ${step.key.literal}`);
        steps[name(step.key)] = run(step.value, steps);
      }
      return run(node.expression, steps);
    }
    case 'ListExpression':
      return items(node.content).map(of);
    case 'RecordExpression':
      return Object.fromEntries(items(node.content).map((pair) => [name(pair.key), of(pair.value)]));
    case 'EachExpression':
      return (row) => run(node.paired, Object.assign(Object.create(scope), { _: row }));
    case 'FunctionExpression':
      return (...values) => {
        const given = items(node.parameters.content).map((parameter, i) => [name(parameter.name), values[i]]);
        return run(node.expression, Object.assign(Object.create(scope), Object.fromEntries(given)));
      };
    case 'FieldSelector':
      return field(scope._, node);
    case 'IfExpression':
      return of(node.condition) ? of(node.trueExpression) : of(node.falseExpression);
    case 'EqualityExpression':
      return (of(node.left) === of(node.right)) === (node.operatorConstant.constantKind === '=');
    case 'LogicalExpression':
      must(node.operatorConstant.constantKind === 'and', 'Another logical operator');
      return of(node.left) && of(node.right);
    case 'UnaryExpression':
      must(node.operators.elements.map((operator) => operator.constantKind).join() === 'not', 'Another unary operator');
      return !of(node.typeExpression);
    case 'TypePrimaryType':
      return 'type';
    case 'RecursivePrimaryExpression':
      return node.recursiveExpressions.elements.reduce((value, next) => {
        if (next.kind === 'InvokeExpression') return value(...items(next.content).map(of));
        if (next.kind === 'FieldSelector') return field(value, next);
        const wanted = Object.entries(of(next.content));
        const found = value.rows.filter((row) => wanted.every(([key, cell]) => row[key] === cell));
        must(found.length === 1, `${found.length} rows match ${wanted}`);
        return found[0];
      }, of(node.head));
    default:
      throw new Error(`Cannot run a ${node.kind}`);
  }
}

exports.evaluate = (query, parameters, stored) => run(query, { ...(stored.tables && library(stored)), ...parameters });
