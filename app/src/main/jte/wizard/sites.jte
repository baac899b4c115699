@import io.spsync.app.desktop.wizard.GroupForm
@import io.spsync.app.desktop.wizard.Stage
@param io.spsync.app.desktop.wizard.SitesStep.View view
@template.wizard.frame(frame = view.frame(),
    question = "Which sites hold your lists?", lead = "Paste the address of a site, or of anything in it. Or search by name.", body = @`
  <div class="joined">
    <input id="find" name="find" type="text" value="${view.typed()}" aria-label="Address or name of a site" autofocus
           placeholder="https://contoso.sharepoint.com/sites/sales" spellcheck="false">
    <button>Add or search</button>
  </div>
  @if(view.hasUnfinished())
    <div class="note warn" id="unfinished">
      <p><strong>You began to choose many sites, and have not used them yet.</strong></p>
      <div class="actions">@template.wizard.go(to = Stage.MANY_SITES, label = "Finish", style = "")<button name="discard" value="1">Discard</button></div>
    </div>
  @else
    <small>Do many sites have the same lists? <button class="link" name="many" value=" ">Combine many sites</button></small>
  @endif
  @if(view.found() != null)
    <h2>Found</h2>
    <small>Add the site that you mean, or clear the box to go on without it.</small>
    <ul class="rows">
      @for(var site : view.found())
        <li><span><strong>${site.title()}</strong><small>${site.url()}</small></span><button name="add" value="${site.url()}">Add</button></li>
      @else
        <li class="muted">No site goes by that name. Paste its address instead.</li>
      @endfor
    </ul>
  @endif
  @if(view.frame().choices().sites().isEmpty())
    <p class="placeholder">The sites that you add appear here.</p>
  @else
    <h2>Chosen</h2>
    !{var chosen = view.chosen();}
    @template.wizard.pager(paged = chosen, of = "chosen sites")
    <ul class="rows sites">
      @for(var site : chosen.shown())
        !{String title = view.frame().draft().titles().of(site.address());}
        <li>
          @if(site.isGroup())
          <span><strong>${title}</strong>@template.wizard.details(details = GroupForm.describe(site))</span>
          <button name="many" value="${site.address()}" aria-label="Change ${title}">Change</button>
          @else
          <span><strong>${title}</strong><small>${site.address()}</small></span>
          <label><small>Table prefix</small><input type="text" name="prefix:${site.address()}" value="${site.settings().text("prefix")}" placeholder="From the address"></label>
          @endif
          <label><small>Time zone</small><input type="text" name="zone:${site.address()}" value="${site.settings().text("time_zone")}" list="zones" placeholder="Inferred"></label>
          <button class="quiet" name="remove" value="${site.address()}" aria-label="Remove ${title}">Remove</button>
        </li>
      @endfor
    </ul>
    <small>With the site's time zone, a date-only column always holds the day that SharePoint shows.</small>
    <datalist id="zones">@for(String zone : view.zones())<option value="${zone}"></option>@endfor</datalist>
  @endif
  <footer>
    @template.wizard.go(to = Stage.SIGN_IN)
    <button class="primary" name="next" value="1">Continue</button>
  </footer>
`)
