@import io.spsync.app.desktop.wizard.GroupForm
@import io.spsync.app.desktop.wizard.Stage
@param io.spsync.app.desktop.wizard.ManySitesStep.View view
!{GroupForm form = view.form(); var register = form.typed().section("from_list");}
@template.wizard.frame(frame = view.frame(), question = "Which sites share their tables?",
    lead = "For sites that were made from one template. Their like lists go into one table, with the rows of all.", body = @`
  <div class="cards" role="group" aria-label="How the sites are named">
    @for(GroupForm.Way way : GroupForm.Way.values())
      <button id="way-${way.name()}" name="way" value="${way.name()}" aria-pressed="${String.valueOf(way == form.way())}"><strong>${way.label()}</strong> <small>${way.help()}</small></button>
    @endfor
  </div>
  @if(form.way() == GroupForm.Way.REGISTER)
    <div class="field">
      <label for="register-site">Address of the register's site</label>
      <input id="register-site" name="register-site" type="text" value="${register.text("site")}" spellcheck="false" placeholder="https://contoso.sharepoint.com/sites/pmo">
    </div>
    <div class="pair">
      <div class="field">
        <label for="register-list">List</label>
        <input id="register-list" name="register-list" type="text" value="${register.text("list")}" placeholder="Projects">
      </div>
      <div class="field">
        <label for="register-column">Column with the sites' addresses</label>
        <input id="register-column" name="register-column" type="text" value="${register.text("column")}" placeholder="Site">
      </div>
    </div>
  @endif
  @if(form.way() == GroupForm.Way.ADDRESSES)
    <div class="field">
      <label for="urls">Addresses</label>
      <textarea id="urls" name="urls" rows="6" spellcheck="false" aria-describedby="urls-help" placeholder="https://contoso.sharepoint.com/sites/plant-north">${form.lines("urls")}</textarea>
      <small id="urls-help">One site on each line. A column of a spreadsheet can be pasted.</small>
    </div>
  @else
    <div class="field">
      <label for="match">Pattern</label>
      <textarea id="match" name="match" rows="2" spellcheck="false" aria-describedby="match-help" placeholder="https://contoso.sharepoint.com/sites/proj-*">${form.lines("match")}</textarea>
      <small id="match-help">A * stands for any text. Put several patterns on lines of their own.
        @if(form.way() == GroupForm.Way.REGISTER)It limits the sites that the register's editors can add to the copy.@else Whoever can make a site at such an address can add rows to the copy.@endif</small>
    </div>
  @endif
  <div class="pair">
    <div class="field">
      <label for="prefix">Table prefix <span class="muted">optional</span></label>
      <input id="prefix" name="prefix" type="text" value="${form.typed().text("prefix")}" placeholder="From the address" spellcheck="false" aria-describedby="prefix-help">
      <small id="prefix-help">Starts the name of each table.@if(!form.isNew()) Another prefix makes new tables.@endif</small>
      <label class="tick"><input type="checkbox" name="subsites" checked="${form.typed().flag("subsites")}">Include their subsites</label>
    </div>
    <div class="field">
      <label for="excluded">Sites to leave out <span class="muted">optional</span></label>
      <textarea id="excluded" name="exclude_sites" rows="2" spellcheck="false" aria-describedby="excluded-help" placeholder="*-test">${form.lines("exclude_sites")}</textarea>
      <small id="excluded-help">An address or a pattern on each line.</small>
    </div>
  </div>
  @if(view.preview() != null)@template.wizard.matches(preview = view.preview())@endif
  <footer>
    @template.wizard.go(to = Stage.SITES)
    <button name="show" value="1">Show the sites</button>
    <button class="primary" name="next" value="1">Use these sites</button>
  </footer>
`)
