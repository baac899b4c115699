// Prints what LanceDB's own client finds in the database that OwnClientTest wrote, one fact a line.
const lancedb = require('@lancedb/lancedb');

const [folder, ...questions] = process.argv.slice(2);
const say = (...words) => console.log(words.join(' '));

async function main() {
  const db = await lancedb.connect(folder);
  for (const name of await db.tableNames()) {
    const rows = await (await db.openTable(name)).query().toArray();
    say('table', name, rows.length);
  }
  const table = await db.openTable('sales_projects');
  const { fields } = await table.schema();
  for (const field of fields) say('column', field.name, field.type);
  for (const index of await table.listIndices()) say('index', index.columns, index.indexType);
  const columns = {
    sp_item_id: 'sp_item_id',
    title: 'title',
    budget: 'CAST(budget AS STRING)',
    due: 'CAST(due AS STRING)',
    deleted: 'sp_deleted_at IS NOT NULL',
  };
  if (fields.some((field) => field.name === 'budget_v2')) columns.budget_v2 = 'budget_v2';
  for (const row of await table.query().where('sp_item_id <= 3').select(columns).toArray()) {
    say('row', ...Object.keys(columns).map((column) => String(row[column])));
  }
  for (const [n, question] of questions.entries()) {
    const nearest = await table.vectorSearch(JSON.parse(question)).distanceType('cosine').limit(10).toArray();
    say('nearest', n, ...nearest.map((row) => row.sp_item_id));
  }
}

main().catch((failure) => {
  console.log(failure);
  process.exitCode = 1;
});
