@import io.spsync.app.desktop.screens.PageText
@param io.spsync.app.desktop.runs.ReplicationStatus status
!{var saved = status.saved(); String of = "?id=" + saved.id();}
<div class="heading" id="heading" data-live>
  <div>
    <h1>${saved.title()} @template.parts.pill(health = status.health())</h1>
    <p>${PageText.route(saved)}</p>
    @if(!saved.location().isEmpty())<small id="location">The copy is in ${saved.location()}</small>@endif
  </div>
  <div class="actions">
    @template.parts.action(page = "edit" + of, label = "Edit", id = "edit")
    @if(status.underWay() != null)
      @template.parts.action(page = "cancel" + of + "&run=" + status.underWay().number(), label = "Cancel", id = "cancel")
    @else
      @template.parts.action(page = "verify" + of, label = "Verify", id = "verify")
      @template.parts.action(page = "run" + of, label = "Run now", style = "primary", id = "run")
    @endif
  </div>
</div>
