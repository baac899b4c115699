@param io.spsync.app.health.Health health
<span class="pill ${health.tone()}">${health.label()}</span>
