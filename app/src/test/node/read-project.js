// node read-project.js MODEL_FOLDER OUTPUT [TABLES_JSON]
// Loads a TMDL model with Microsoft's parser, parses its queries with Microsoft's too, and writes the model as JSON. With
// the rows of the source's tables, it also runs the queries and adds each table's "rows".
const { spawn } = require('child_process');
const fs = require('fs');
const readline = require('readline');
const PQ = require('@microsoft/powerquery-parser');
const { evaluate } = require('./evaluate.js');

const [folder, output, source] = process.argv.slice(2);

async function loadModel() {
  const name = `@microsoft/powerbi-modeling-mcp-${process.platform}-${process.arch}`;
  const program = require.resolve(`${name}/dist/powerbi-modeling-mcp`);
  // In a network namespace of its own, since it has no switch for its telemetry.
  const server = spawn('unshare', ['-rn', program, '--start'], { stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = readline.createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) => server.stdin.write(JSON.stringify({ jsonrpc: '2.0', ...message }) + '\n');
  let id = 0;
  async function ask(method, params) {
    send({ id: ++id, method, params });
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const reply = JSON.parse(line.value);
      if (reply.id !== id) continue;
      if (reply.error || reply.result.isError) throw new Error(line.value);
      return reply.result;
    }
    throw new Error('The TMDL parser ended. It needs `unshare -rn` to work.');
  }
  const call = (request) => ask('tools/call', { name: 'database_operations', arguments: { request } });
  try {
    await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } });
    send({ method: 'notifications/initialized' });
    await call({ operation: 'ImportFromTmdlFolder', tmdlFolderPath: folder });
    await call({ operation: 'ExportToBimFile', bimFilePath: `${output}.bim` });
  } finally {
    server.kill();
  }
  return JSON.parse(fs.readFileSync(`${output}.bim`, 'utf8').replace(/^\uFEFF/, '')).model;
}

async function parse(expression) {
  const text = [expression].flat().join('\n');
  const result = await PQ.TaskUtils.tryLexParse(PQ.DefaultSettings, text);
  if (!PQ.TaskUtils.isParseStageOk(result)) throw new Error(`${result.error.message} in\n${text}`);
  return result.ast;
}

(async () => {
  const model = await loadModel();
  const stored = source && JSON.parse(fs.readFileSync(source, 'utf8'));
  const parameters = {};
  for (const parameter of model.expressions) {
    parameter.value = parameters[parameter.name] = evaluate((await parse(parameter.expression)).left, {}, {});
  }
  for (const table of model.tables) {
    const query = await parse(table.partitions[0].source.expression);
    if (stored) {
      const result = evaluate(query, parameters, stored);
      const expected = table.columns.map((column) => column.sourceColumn);
      if (JSON.stringify(result.columns) !== JSON.stringify(expected)) {
        throw new Error(`${table.name} has the columns ${expected}, but its query gives ${result.columns}`);
      }
      table.rows = result.rows;
    }
  }
  fs.writeFileSync(output, JSON.stringify(model));
})().catch((failure) => {
  console.error(failure);
  process.exit(1);
});
