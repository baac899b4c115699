@import io.spsync.app.desktop.wizard.Method
@import io.spsync.app.desktop.wizard.Stage
@param io.spsync.app.desktop.wizard.SignInStep.View view
!{Method method = view.method();}
@template.wizard.frame(frame = view.frame(),
    question = "How should SPSync sign in?", lead = "It only reads, and never fetches the contents of files.", body = @`
  <div class="cards" role="group" aria-label="Ways to sign in">
    @for(Method each : Method.values())
      <button id="method-${each.kind()}" name="method" value="${each.kind()}" formnovalidate aria-pressed="${String.valueOf(each == method)}"><strong>${each.label()}</strong> <small>${each.summary()}</small></button>
    @endfor
  </div>
  @if(method.needsRegistration())
    <details class="guide" open="${view.frame().draft().isNew() && view.frame().problem() == null}">
      <summary>Register an app in your tenant, once</summary>
      <ol>
        <li>In the Microsoft Entra admin center, open <b>App registrations</b> and choose <b>New registration</b>.</li>
        @if(method.asksThePerson())
          <li>Under <b>Authentication</b>, add <b>Mobile and desktop applications</b> with the redirect URI <code>http://localhost</code>.
            @if(method == Method.DEVICE_CODE)Turn on <b>Allow public client flows</b>.@endif</li>
          <li>Under <b>API permissions</b>, add Microsoft Graph's delegated <code>Sites.Read.All</code>. In most tenants an admin must consent.</li>
        @else
          <li>Under <b>Certificates &amp; secrets</b>, ${method == Method.CERTIFICATE ? "upload your certificate" : "make a client secret"}.</li>
          <li>Under <b>API permissions</b>, add Microsoft Graph's application permission <code>Sites.Selected</code>. An admin consents, and grants each site.</li>
        @endif
        <li>Copy the two IDs from its <b>Overview</b> page into the fields below.</li>
      </ol>
    </details>
    <p>Not allowed to, or need consent? @template.wizard.go(to = Stage.REQUEST, label = "Write a request for your admin", style = "link")</p>
  @elseif(method == Method.AZURE_DEFAULT)
    <p class="note">Sign the Azure CLI in as a service principal first. Your own sign-in to the Azure CLI has no permission for SharePoint, so to copy what you can see, choose <b>As yourself</b>.</p>
  @elseif(method == Method.SAMPLE)
    <p class="note">Contoso is an invented company with a sales site and an HR site. It runs inside this app.</p>
  @endif
  @template.wizard.fields(inputs = view.fields(), layout = "pair")
  <footer>
    <a class="button quiet" href="./">Cancel</a>
    <button class="primary">${method == Method.SAMPLE ? "Continue" : "Sign in"}</button>
  </footer>
`)
