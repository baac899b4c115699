// Starts the server that its arguments name, with the protocol's own client. It prints the tools, and then the result of
// each call that it reads, as lines of JSON.
const readline = require("node:readline");
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

async function main() {
  const [command, ...args] = process.argv.slice(2);
  const client = new Client({ name: "test", version: "1" });
  // Anything on the server's stdout that is no message ends up here.
  client.onerror = (error) => {
    console.error(error);
    process.exit(1);
  };
  await client.connect(new StdioClientTransport({ command, args, env: process.env }));
  console.log(JSON.stringify(await client.listTools()));
  for await (const line of readline.createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await client.callTool(JSON.parse(line), undefined, { timeout: 180000 })));
  }
  await client.close();
}

main();
