@param io.spsync.app.desktop.screens.RunScreens.Export export
!{var saved = export.status().saved();}
@template.replication.frame(status = export.status(), tab = "export", body = @`
  <div class="columns">
    <section class="card">
      <div class="heading">
        <h2>${saved.id()}.yaml</h2>
        <div class="actions">
          <button type="button" data-copy="yaml">Copy</button>
          <a class="button" href="download?id=${saved.id()}" download>Download</a>
        </div>
      </div>
      <pre id="yaml">${export.yaml()}</pre>
    </section>
    <aside class="stack">
      <section class="card">
        <h2>Run it anywhere</h2>
        <small>This file is the same replication, and goes on from where the app left off.</small>
        <pre>spsync run ${saved.id()}.yaml</pre>
      </section>
      @if(!saved.settings().variables().isEmpty())
        <section class="card">
          <h2>Secrets stay behind</h2>
          <small>They are in ${export.secretsPlace()}. Where you run the file, set:</small>
          <ul class="chips">@for(String variable : saved.settings().variables())<li><code>${variable}</code></li>@endfor</ul>
        </section>
      @endif
      @template.replication.maskKey(saved = saved, why = "This file runs only with the same masking key.")
    </aside>
  </div>
`)
