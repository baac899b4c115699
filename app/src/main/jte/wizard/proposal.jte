@import io.spsync.app.desktop.wizard.Stage
@import io.spsync.app.output.Formats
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
          @if(!site.addresses().isEmpty())
            <details><summary>All ${site.addresses().size()} addresses</summary>@template.wizard.details(details = site.addresses())</details>
          @endif
          <ul>
            @for(var list : site.shown())
              @template.wizard.chosenList(list = list, whole = list.isPlain() && summary.allLists().isPlain())
            @endfor
            @if(site.lists().isEmpty())<li>All its lists</li>@endif
            @if(!site.listsLeftOut().isEmpty())<li><span class="tag warn lists-left-out">Lists left out: ${String.join(", ", site.listsLeftOut())}</span></li>@endif
          </ul>
          @if(!site.folded().isEmpty())
            <details>
              <summary>${Formats.count(site.folded().size(), "list")} with no choices of their own</summary>
              <ul>@for(var list : site.folded())<li><span class="name">${list.title()}</span></li>@endfor</ul>
            </details>
          @endif
        </div>
      @else
        None is ticked.
      @endfor
      @if(!summary.allLists().isPlain())<ul>@template.wizard.chosenList(list = summary.allLists(), whole = false)</ul>@endif
    </dd>
    <dd>@template.wizard.go(to = Stage.LISTS, label = "Change", style = "link", name = "Change the lists")</dd>
    <dt>Destination</dt>
    <dd id="target">${summary.destination()}@template.wizard.details(details = summary.destinationDetails())@template.wizard.details(details = summary.other())</dd>
    <dd>@template.wizard.go(to = Stage.DESTINATION, label = "Change", style = "link", name = "Change the destination")</dd>
    <dt>Options</dt>
    <dd id="options">@if(summary.options().isEmpty())<span class="muted">The usual ones</span>@endif@template.wizard.details(details = summary.options())</dd>
    <dd>@template.wizard.go(to = Stage.OPTIONS, label = "More options", style = "link")</dd>
  </dl>
  @if(!shown.newMaskKey().isEmpty())
    <div class="note warn" id="new-key">
      <p><strong>Keep a copy of the masking key. After you save, you can download it on the page Export.</strong></p>
      <p>SPSync made it for the scrambled columns, and keeps it as a secret on this computer. You need it to go on with this copy from another computer, or from an export.</p>
      <p>If it is lost, runs stop until those columns are erased and scrambled anew. Deleted rows lose their values, and the new codes do not match the old. Whoever has the key can test guesses against the codes, so keep it from the copy's readers.</p>
      <details>
        <summary>Show the key</summary>
        <div class="joined"><code id="mask-key">${shown.newMaskKey()}</code><button type="button" data-copy="mask-key">Copy</button></div>
      </details>
    </div>
  @endif
  <div aria-live="polite">
    @if(!summary.sites().isEmpty())
      <div id="plan" data-load="${shown.draft().link("plan")}"><p class="working">Working out what the next run will do</p></div>
    @endif
  </div>
</div>
