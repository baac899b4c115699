@import io.spsync.app.desktop.wizard.Stage
@import io.spsync.app.desktop.wizard.Toggle
@param io.spsync.app.desktop.wizard.OptionsStep.View view
@template.wizard.frame(frame = view.frame(), question = "More options",
    lead = "Most replications need none of these.", body = @`
  <div class="stack" role="group" aria-labelledby="for-all">
    <h2 id="for-all">For all lists</h2>
    @for(Toggle option : Toggle.values())
      <label class="switch">
        <input type="checkbox" role="switch" id="${option.key()}" name="${option.key()}" checked="${view.isOn(option)}">
        <span><strong>${option.label()}</strong><small>${option.help()}</small></span>
      </label>
    @endfor
    <small>A single list can differ, and new lists can be held too. Both are set in the step
      @template.wizard.go(to = Stage.LISTS, label = "Lists", style = "link").</small>
  </div>
  <div class="pair">
    <div class="field">
      <label for="retention">Days to keep deleted rows <span class="muted">optional</span></label>
      <input id="retention" name="purge_deleted_after" type="text" inputmode="numeric" value="${view.days()}" placeholder="For good" aria-describedby="retention-help">
      <small id="retention-help">A deleted item keeps its row, marked as deleted. After this many days the row and its history are erased.</small>
    </div>
    <div class="field">
      <label for="notify">Address for notifications <span class="muted">optional</span></label>
      <div class="joined">
        <input id="notify" name="notify" type="password" autocomplete="new-password" spellcheck="false" aria-describedby="notify-help"
               placeholder="${view.notifies() ? "Kept. Type here only to change it." : "https://"}">
        <button type="button" data-reveal="notify" aria-pressed="false">Show</button>
      </div>
      <small id="notify-help">A Teams workflow or another webhook. It is told when a list starts to fail or recovers, and when a column changes its type. The address is kept as a secret.</small>
      @if(view.notifies())<label class="tick"><input type="checkbox" name="stop-notifying">Stop notifications</label>@endif
    </div>
  </div>
  @if(view.needsKey() && !view.keySaved())
    <div class="field">
      <label for="mask-key">Masking key @if(view.hasKey())<span class="muted">optional</span>@endif</label>
      <div class="joined">
        <input id="mask-key" name="mask_key" type="password" autocomplete="new-password" spellcheck="false" aria-describedby="mask-key-help"
               placeholder="${view.hasKey() ? "Kept. Type here only to use another." : null}">
        <button type="button" data-reveal="mask-key" aria-pressed="false">Show</button>
      </div>
      <small id="mask-key-help">At least 32 characters. Two copies with the same key scramble a value alike, so they can be joined on it.</small>
      @if(!view.hasKey())
        <div class="note warn">
          <p>A new key does not fit the values that are already scrambled. To go on with one, untick every scrambled column in the step Lists, and save and run. Then tick and scramble them again. Deleted rows lose those values.</p>
          <div class="actions"><button name="new-key" value="1">Make a new key</button></div>
        </div>
      @endif
    </div>
  @endif
  <div class="field">
    <h2>Search by meaning</h2>
    <small>@if(view.kind().hasVectors())${view.kind().label()} can hold embeddings, which are vectors of each item's text. Choose who makes them@else${view.kind().label()} cannot hold embeddings, which are vectors of each item's text. For those, choose a search or vector store@endif
      in the step @template.wizard.go(to = Stage.DESTINATION, label = "Destination", style = "link").</small>
  </div>
  <footer>
    @template.wizard.go(to = Stage.REVIEW)
    <button class="primary">Continue</button>
  </footer>
`)
