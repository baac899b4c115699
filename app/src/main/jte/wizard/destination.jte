@import io.spsync.app.desktop.wizard.Stage
@import io.spsync.app.desktop.wizard.Vectors
@param io.spsync.app.desktop.wizard.DestinationStep.View view
@template.wizard.frame(frame = view.frame(), question = "Where should the copy go?",
    lead = "SPSync makes its own tables there, and leaves all others alone.", body = @`
  <div class="kinds" role="group" aria-label="Kinds of destination">
    @for(var group : view.groups().entrySet())
      <small>${group.getKey()}</small>
      <div>
        @for(var kind : group.getValue())
          <button id="kind-${kind.name()}" name="kind" value="${kind.name()}" formnovalidate aria-pressed="${String.valueOf(kind.name().equals(view.kind().name()))}">${kind.label()}</button>
        @endfor
      </div>
    @endfor
  </div>
  @template.wizard.fields(inputs = view.fields())
  @if(view.kind().hasVectors())
    <div class="kinds vectors" id="vectors" role="group" aria-labelledby="vectors-label">
      <small id="vectors-label">Vectors, to search by meaning</small>
      <div>
        @for(Vectors each : Vectors.values())
          <button id="vectors-${each.name()}" name="vectors" value="${each.name()}" formnovalidate aria-pressed="${String.valueOf(each == view.vectors())}">${each.label()}</button>
        @endfor
      </div>
    </div>
    @template.wizard.fields(inputs = view.vectorFields(), layout = "pair")
  @endif
  @if(view.kind().hasViews())@template.parts.viewsSwitch(on = view.views())@endif
  <div id="trial" aria-live="polite"></div>
  <footer>
    @template.wizard.go(to = Stage.LISTS)
    <button type="button" data-post="${view.frame().draft().link("test-connection")}" data-into="trial">Test connection</button>
    <button class="primary">Continue</button>
  </footer>
`)
