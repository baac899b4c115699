@import io.spsync.app.desktop.wizard.Kind
@import io.spsync.app.desktop.wizard.Stage
@param io.spsync.app.desktop.wizard.RequestStep.View view
@template.wizard.frame(frame = view.frame(), question = "Ask your admin",
    lead = "A page that says what SPSync would read, with the commands that grant it and revoke it.", body = @`
  <div class="field">
    <label for="sites">Addresses of the sites or lists <span class="muted">one on each line</span></label>
    <textarea id="sites" name="sites" rows="3" required spellcheck="false" aria-describedby="sites-help" placeholder="https://contoso.sharepoint.com/sites/sales">${view.addresses()}</textarea>
    <small id="sites-help">A site's address asks for the whole site. To ask for one list or library, open it and paste the address that ends in AllItems.aspx.</small>
  </div>
  <div class="field">
    <label for="destination">Where the copy will go</label>
    <select id="destination" name="destination">
      @for(Kind kind : Kind.installed())<option value="${kind.name()}" selected="${kind.name().equals(view.kind().name())}">${kind.label()}</option>@endfor
    </select>
  </div>
  <div class="stack" data-until-edited>
    @if(view.frame().problem() == null)@template.parts.problem(problem = view.problem())@endif
    @if(!view.markdown().isEmpty())
      <div class="heading">
        <h2>It asks for</h2>
        <div class="actions"><button type="button" data-copy="request">Copy</button><button name="download" value="1">Download</button></div>
      </div>
      <ul class="rows" id="asked">
        @for(var site : view.sites())
          <li><span><strong>${site.namesLists() ? "Only " + String.join(", ", site.lists().stream().map(list -> list.name()).toList()) : "The whole site"}</strong><small>${site.address()}</small></span></li>
        @endfor
      </ul>
      <pre id="request" tabindex="0" role="region" aria-label="The request">${view.markdown()}</pre>
    @endif
  </div>
  <footer>
    @template.wizard.go(to = Stage.SIGN_IN)
    <button class="primary">Write the request</button>
  </footer>
`)
