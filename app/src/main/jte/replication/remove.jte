@param io.spsync.app.desktop.runs.ReplicationStatus status
!{var saved = status.saved();}
@template.replication.frame(status = status, tab = "remove", body = @`
  <section class="card empty">
    <h2>Remove ${saved.title()}?</h2>
    <p>Its settings, secrets and history go. <strong>The copy stays</strong> where it is, and is no longer updated.</p>
    @template.replication.maskKey(saved = saved, why = "The masking key goes too. Without it, no other replication can go on with the scrambled columns.")
    <div class="actions">
      <a class="button" href="runs?id=${saved.id()}">Keep it</a>
      @template.parts.action(page = "remove?id=" + saved.id() + "&revision=" + saved.revision(), label = "Remove replication", style = "danger")
    </div>
  </section>
`)
