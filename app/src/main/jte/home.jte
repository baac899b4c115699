@import io.spsync.app.desktop.screens.PageText
@param io.spsync.app.desktop.screens.RunScreens.Home home
@template.parts.page(title = "Replications", poll = "./", body = @`
  @for(var problem : home.unreadable())@template.parts.problem(problem = problem)@endfor
  @if(home.statuses().isEmpty())
    <section class="card welcome">
      <img src="icon.svg" alt="" width="56" height="56">
      <h1>Your SharePoint lists, as real tables</h1>
      <p>SPSync keeps a typed, current copy of your lists in a database, ready for reports.</p>
      <div class="actions">
        @template.parts.action(page = "new", label = "New replication", style = "primary")
        @template.parts.action(page = "sample", label = "Try the sample tenant")
        <a class="button" href="open-file">Open a file</a>
      </div>
      <small>The sample is a simulated company on this computer. It needs no account.</small>
      <ol class="how">
        <li><strong>Paste a link</strong>Any site or list, straight from your browser.</li>
        <li><strong>Tick your lists</strong>See every table, column and type before anything is copied.</li>
        <li><strong>Stay current</strong>Later runs fetch only what changed. Verify compares every value.</li>
      </ol>
    </section>
  @else
    <div class="heading">
      <div><h1>Replications</h1><p>Schedules are kept while this app is running.</p></div>
      <div class="actions"><a class="button" href="open-file">Open a file</a>@template.parts.action(page = "new", label = "New replication", style = "primary")</div>
    </div>
    <ul class="card replications" id="replications" data-live>
      @for(var status : home.statuses())
        <li><a id="open-${status.saved().id()}" href="runs?id=${status.saved().id()}">
          <span><strong>${status.saved().title()}</strong><small>${PageText.route(status.saved())}</small></span>
          <span><small>Last run</small>${PageText.lastRun(status, home.now())}</span>
          <span><small>Next run</small>${PageText.nextRun(status, home.now())}</span>
          @template.parts.pill(health = status.health())
        </a></li>
      @endfor
    </ul>
  @endif
`)
