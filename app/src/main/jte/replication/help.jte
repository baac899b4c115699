@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.doctor.Finding
@import io.spsync.app.output.Formats
@import io.spsync.app.recording.Assumption
@param io.spsync.app.desktop.screens.HelpScreens.Help help
!{String of = "?id=" + help.status().saved().id();}
@template.replication.frame(status = help.status(), tab = "help", poll = "#", body = @`
  <div class="columns">
    <section class="card">
      <h2>Check the sign-in, SharePoint and the destination</h2>
      <p class="muted">This tries everything that a run needs. It makes a trial table in the destination and drops it again, and leaves your copy as it is.</p>
      @template.replication.inquiry(answer = help.checks(), action = "check", of = of, label = "Run the checks", body = @`
        !{long failed = help.checks().value().stream().filter(each -> each.level() == Finding.Level.FAILED).count();}
        <p class="note ${failed == 0 ? "good" : "bad"}"><strong>${failed == 0 ? "No check failed." : Formats.count(failed, "check") + " failed."}</strong></p>
        <ul class="rows" id="findings">
          @for(var finding : help.checks().value())
            <li>
              <span>${Wording.plain(finding.text())}
                @for(String line : finding.remedy())
                  @if(finding.isCommand(line))<pre>${line}</pre>@else<small>${Wording.plain(line)}</small>@endif
                @endfor
              </span>
              @if(finding.level() == Finding.Level.FAILED)<b class="pill bad">Failed</b>@elseif(finding.level() == Finding.Level.ADVICE)<b class="pill warn">Advice</b>@else<b class="pill good">Passed</b>@endif
            </li>
          @endfor
        </ul>
      `)
    </section>
    <section class="card">
      <h2>Make a recording to send with a bug report</h2>
      <p class="muted">A recording is a small sample of SharePoint's replies, in which your names, addresses and values are replaced. It holds no secret. The app sends it nowhere.</p>
      @template.replication.inquiry(answer = help.recording(), action = "record", of = of, label = "Make a recording", body = @`
        !{var made = help.recording().value();}
        <p>It holds ${Formats.number(made.requests())} replies. Read it before you send it.</p>
        <div class="actions"><a class="button primary" id="recording" href="recording${of}">Download the recording</a></div>
        @template.parts.warnings(warnings = made.failures())
        @template.parts.warnings(noun = "surprise", warnings = made.assumptions().stream().filter(each -> each.verdict() == Assumption.Verdict.CONTRADICTED).map(each -> "This tenant contradicts what SPSync assumes: " + each.statement()).toList())
      `)
    </section>
  </div>
`)
