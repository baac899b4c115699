@param io.spsync.app.desktop.wizard.OpenFileScreen.View view
@template.parts.page(title = "Open a file", body = @`
  <form class="card" method="post" action="open-file" autocomplete="off">
    <h1>Open a replication's file</h1>
    <p class="muted">This takes a file that the command line runs, and goes on with the same copy. You review it before anything is saved. The app keeps its own settings from then on, and never changes the file.</p>
    @if(view.problem() != null)
      <%-- It is about a line of the user's own file, so it keeps that file's words. --%>
      <div class="note bad" role="alert" data-verbatim>
        <p><strong>${view.problem().problem().replace("\u0060", "")}</strong></p>
        <p>${view.problem().remedy().replace("\u0060", "")}</p>
      </div>
    @endif
    <div class="field">
      <label for="file">The file's path</label>
      <input id="file" name="file" type="text" value="${view.file()}" placeholder="replication.yaml, with its folder" required>
    </div>
    @if(!view.variables().isEmpty())
      <p class="note" role="status">The file leaves these values to the environment. Enter them, and the app keeps them with its secrets.</p>
      @for(String name : view.variables())
        <div class="field">
          <label for="value-${name}"><code>${name}</code></label>
          <input id="value-${name}" name="value-${name}" type="password" required>
        </div>
      @endfor
    @endif
    <div class="actions"><button class="primary">Open</button><a class="button quiet" href="./">Cancel</a></div>
  </form>
`)
