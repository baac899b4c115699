@import io.spsync.app.desktop.wizard.Stage
@param io.spsync.app.desktop.wizard.ReviewStep.Shown shown
!{var summary = shown.summary();}
<div class="stack" id="proposal" data-after="title" data-source="${shown.draft().link("proposal")}">
  <dl class="summary">
    <dt>Sign-in</dt>
    <dd>${summary.signIn()}@template.wizard.details(details = summary.signInDetails())</dd>
    <dd>@template.wizard.go(to = Stage.SIGN_IN, label = "Change", style = "link", name = "Change the sign-in")</dd>
    <dt>Lists</dt>
    <dd id="chosen">
      @for(var site : summary.sites())
        <div>
          <strong>${site.title()}</strong>
          @template.wizard.details(details = site.details())
          <ul>
            @for(var list : site.lists())
              <li><span class="name">${list.title()}</span>
                @if(!list.leftOut().isEmpty())<span class="tag warn left-out">Left out: ${String.join(", ", list.leftOut())}</span>@endif
                @if(!list.masked().isEmpty())<span class="tag busy masked">Masked: ${String.join(", ", list.masked())}</span>@endif
                @if(list.leftOut().isEmpty() && list.masked().isEmpty() && list.details().isEmpty())<span class="muted">nothing left out</span>@endif
                @template.wizard.details(details = list.details())
              </li>
            @else
              <li>All its lists</li>
            @endfor
          </ul>
        </div>
      @else
        None is ticked.
      @endfor
    </dd>
    <dd>@template.wizard.go(to = Stage.LISTS, label = "Change", style = "link", name = "Change the lists")</dd>
    <dt>Destination</dt>
    <dd id="target">${summary.destination()}@template.wizard.details(details = summary.destinationDetails())@template.wizard.details(details = summary.other())</dd>
    <dd>@template.wizard.go(to = Stage.DESTINATION, label = "Change", style = "link", name = "Change the destination")</dd>
  </dl>
  <div aria-live="polite">
    @if(!summary.sites().isEmpty())
      <div id="plan" data-load="${shown.draft().link("plan")}"><p class="working">Working out what the next run will do</p></div>
    @endif
  </div>
</div>
