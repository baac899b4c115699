@import io.spsync.app.desktop.screens.AgentScreen
@import io.spsync.app.desktop.screens.Copies
@import io.spsync.app.mcp.ClientSettings
@import io.spsync.app.mcp.CopyAccess
@param Copies.Seen<AgentScreen.Lines> seen
!{var lines = seen.found();}
@template.replication.frame(status = seen.status(), tab = "use", body = @`
  @template.parts.problem(problem = seen.problem())
  @if(lines != null)
    <section class="card">
      <h2>The lines for an agent</h2>
      <p class="muted">With these, an agent can read the copy and cannot change it. What it reads goes to the agent's provider. Columns that you leave out later are closed to it at once, and it needs no running app.</p>
      <form class="picker" method="get" action="agent">
        <input type="hidden" name="id" value="${seen.status().saved().id()}">
        <label for="client">Agent</label>
        <select id="client" name="client">
          @for(var client : ClientSettings.Client.values())<option value="${client.name()}" selected="${client == lines.client()}">${AgentScreen.label(client)}</option>@endfor
        </select>
        <button>Show</button>
      </form>
      <div class="heading">
        <p data-verbatim>${lines.client().place()}</p>
        <button type="button" data-copy="agent-lines" aria-label="Copy the lines">Copy</button>
      </div>
      <pre id="agent-lines">${lines.text()}</pre>
      @if(!lines.variables().isEmpty())
        <p>The lines hold no secret. Give the agent's program a value for each of these:</p>
        <ul class="chips">@for(String variable : lines.variables())<li><code>${variable}</code></li>@endfor</ul>
      @endif
    </section>
    @if(!lines.grants().isEmpty())
      <section class="card">
        <div class="heading"><h2>An account for its queries</h2><button type="button" data-copy="agent-grants" aria-label="Copy the statements">Copy</button></div>
        <p class="muted">Have an admin run this in the copy's database, with a password filled in. That account's connection string is the value of <code>${CopyAccess.ACCOUNT}</code>.</p>
        <pre id="agent-grants">${String.join("\n", lines.grants())}</pre>
      </section>
    @endif
  @endif
`)
