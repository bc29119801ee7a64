/**
 * What generated templates are made of. A capital letter that stands alone is filled with an expression of its kind:
 * `T` text, `N` number, `I` small integer, `L` list, `W` list of texts, `S` list of values with fixed hashes, `D` dict,
 * `B` boolean, `X` any of these; `A` address, `H` hardware address, `M` date, `P` span of time, `Y` bytes, `K` markup,
 * `U` list of records, `V` version; and with a literal: `R` regular expression, `F` time format, `Q` JMESPath, `G` query of `ipaddr`.
 */
const WRITTEN = {
  T: String.raw`X | string; X ~ X; T + T; T * I; T | upper; T | lower; T | title; T | capitalize; T | trim; T | trim(T); T[I:]; T[I:I]; T[::-1]; T[-1];
    T | replace(T, T); T | replace(T, T, I); L | join(T); U | join(T, attribute='name'); T | indent(I); T | indent(T, B, B); T | center(I); X | quote;
    X | b64encode; T | b64encode | b64decode; T | b64decode; T | b64encode('utf-16-le'); T | b64encode('latin-1') | b64decode('latin-1');
    X | hash('md5'); T | hash('sha3_256'); X | md5; X | sha1; X | checksum; X | to_uuid; X | urlencode; T | urldecode; T | basename; T | dirname;
    T | normpath; W | path_join; [T, T] | commonpath; ('/' ~ T) | relpath('/' ~ T); T | win_basename; T | win_dirname; T | regex_escape;
    T | regex_escape('posix_basic'); T | truncate(9); T | truncate(12, B, T, I); T | comment; T | comment('cblock', prefix_count=I); T | comment(decoration=T);
    X | to_json; X | to_nice_json; X | to_json(indent=I | int, sort_keys=B, ensure_ascii=B); X | to_yaml; X | to_nice_yaml; X | to_nice_yaml(indent=I, width=20);
    X | to_yaml(width=30, default_flow_style=B, explicit_start=B); X | to_yaml(default_style='"'); X | pprint; [T * 9, {T: T * 20}] | pprint; (T * 30) | pprint;
    T | regex_replace(R, '<\\g<0>>'); T | regex_replace(R, T, count=I, ignorecase=B, multiline=B); T | regex_search(R); '%5s|%r' % (X, T); '%d %.2f %g %e' % (N, N, N, N);
    '%s-%03d' | format(X, N); '{:>8.3f} {}'.format(N, X); '{a!r:^9}'.format_map(dict(a=X)); T.title(); T.strip(T); T.zfill(I); T.swapcase(); T.casefold();
    T.expandtabs(I); T.ljust(I, '.'); T.removeprefix(T); T.join(W); T | wordwrap(9); T | wordwrap(I | int, B, T, B); T | default(T, B); missing | d(T); T | mandatory;
    B | ternary(T, T); X | ternary(T, T, T); T if B else T; T | striptags; ('<a>' ~ T ~ '&' ~ T ~ ';<!-- ' ~ T) | striptags; T | urlize; D | xmlattr; N | filesizeformat(B);
    N | human_readable; N | human_readable(B, 'K'); [X] | type_debug; N | type_debug; T | urlsplit('path'); W | first; W | last; W | random(seed='a' ~ T); W | max; W | min(case_sensitive=B);
    T | reverse; T | password_hash('md5', 's' ~ T); T | password_hash('sha256', 'ab.' ~ I | abs, rounds=1000); T | password_hash('sha512', 'salt', rounds=1001);
    T | password_hash('bcrypt', 'abcdefghijklmnopqrstuv', rounds=4); T | vault('key', salt='salt', vault_id=T | urlencode); T | vault('key', 'salt') | unvault('key'); T | unvault(T);
    F | strftime(N); F | strftime(I * 86400 * 400, B); M.strftime(F); M.isoformat(); M | string; P | string; [M, P] | string; [M, Y] | to_yaml; [M] | to_json;
    '{:%d}'.format(M); Y.decode(); Y.decode('ascii', 'replace'); Y.decode('utf-8', 'ignore'); Y.hex(); Y | b64encode; Y | string; Y | hash; [K] | string; K ~ T`,
  N: `N + N; N - N; N * N; N / N; N // N; N % N; N ** 2; -N; X | int; T | int(N, 16); X | float; N | abs; N | round; N | round(I); N | round(1, 'floor'); N | round(I | int % 9, 'ceil');
    T | length; L | count; D | length; Y | length; T.find(T); T.rfind(T, I); T.count(T); T | wordcount; [N, N, N] | sum; U | sum('age', N); [N, N] | max; L | min;
    N | pow(2); N | root; N | log(2) | round(6); T | human_to_bytes; (N ~ 'MB') | human_to_bytes; I | random(seed=N | float); 99 | random(I, I, seed=I | int); I.bit_length();
    M.year; M.weekday(); M.toordinal(); M.timestamp(); P.days; P.total_seconds(); P / P; P // P; Y[I]`,
  I: 'I + I; I % 3',
  L: `[X, X]; W; S; [N, N]; L + L; L * I; L[I:]; L[I:I:I]; L | sort; L | sort(B, B); L | reverse; L | unique; L | flatten; L | flatten(N | float, B); L | select; L | reject('string');
    L | map('string'); L | map('default', X, true); L | batch(I, X); L | slice(I, X); L | zip(L); L | zip_longest(L, fillvalue=X); L | product(L); L[:4] | permutations(I);
    L[:4] | combinations(I); L | shuffle(seed='a' ~ T); range(I, I, I) | list; D | dictsort; D | dictsort(B, 'value', B); D | dict2items; D | items; D.values() | list; D | list;
    [[X], X] | union(L); [{}, X] | difference(L); [{}, D, X] | intersect([D] + L); [[], X] | symmetric_difference(L); T | regex_findall(R); T | splitext; T | win_splitdrive;
    T.partition(T); Y | list; Y.split(); (X | to_yaml ~ '---\\n' ~ X | to_yaml) | from_yaml_all; U; U | groupby('team'); U | groupby('age', I); U | subelements('keys', B);
    U | map(attribute='age', default=X); W | map('extract', D) | select('defined'); [U | community.general.json_query(Q)]; [U | to_json | from_json | json_query(Q)]; [D | json_query(Q)]; [L | json_query(Q)];
    [V, V, V] | community.general.version_sort; [T | from_yaml]; [T | from_json]; [M | attr('month')]; [I | extract(L) | default(0)];
    S | select('==', N); S | select('!=', N); [N, N] | select('<', N); [N, N] | select('<=', N); [N, N] | select('>', N); W | select('>=', T)`,
  W: `[T, T, T]; T | list; T.split(); T.split(T); T | split(T, I); T.rsplit(none, I); T.splitlines(B); W | sort; W | unique(B); W | map('upper'); W | select('match', R);
    [T, T] | union([T]) | sort(case_sensitive=true); U | map(attribute='name')`,
  S: `[I, I * 9, I * 64, I, I * I] | map('int'); [N | float, none, (I | int, 3), true]; range(I | int % 9, I | int % 9 * 30, 7) | list; S + S; S | union(S); S | intersect(S); S | difference(S); S | symmetric_difference(S)`,
  D: `{T: X}; {T: X, T: X}; {N: X, none: X}; dict(a=X); dict(D, b=X); D | combine(D); D | combine([D, D], recursive=B, list_merge='append'); D | combine(D, list_merge='prepend_rp');
    D | dict2items | items2dict; D | to_json | from_json; D | to_nice_yaml | from_yaml; U | rekey_on_member('name', 'overwrite'); ('http://' ~ T ~ '/' ~ T) | urlsplit;
    W | zip(L) | community.general.dict; X | community.general.dict_kv(T)`,
  B: `X == X; N < N; T < T; L <= L; X in L; T in T; T in D; not X; X and X; X or X; X | bool; M < M; M == M; P > P; Y == T; Y in Y; T.startswith(T); T.isalnum(); T.istitle();
    T.isprintable(); X is string; X is number; X is integer; X is float; X is boolean; X is none; X is true; X is false; X is sequence; X is iterable; X is mapping; X is callable;
    X is defined; D.a is undefined; X is escaped; K is escaped; X is truthy; X is truthy(true); X is falsy(B); N is odd; N is even; N is divisibleby(N); X is lower; X is upper; X is sameas(none);
    X is in(L); X is eq(X); X is equalto(X); X is ne(X); N is lt(N); T is lessthan(T); N is le(N); N is gt(N); L is greaterthan(L); N is ge(N); X is contains(X); L is any; L is all;
    X is nan; N is isnan; L is subset(L); W is issubset(W); L is superset(L); S is issuperset(S); T is search(R); T is match(R, B); T is regex(R, match_type='fullmatch');
    T is version(T, '<'); V is version(V, '>='); V is version_compare(V, 'lt', strict=true); V is version(V, 'le', version_type='semver'); V is version(V, 'gt', version_type='pep440');
    T is abs; T is is_abs; T is uri; T is url; T is urn; X is vault_encrypted; 'upper' is filter; 'odd' is test; dict(failed=X) is failed; D is failure; dict(failed=X) is succeeded;
    D is success; D is successful; dict(unreachable=X) is unreachable; D is reachable; dict(results=[dict(changed=X)]) is changed; D is change; dict(skipped=X) is skipped; D is skip;
    dict(started=X) is started; dict(finished=X) is finished`,
  A: `A | ansible.utils.ipaddr(G); A | ansible.utils.ipaddr(I); A | ansible.utils.ipaddr(A); [A, A] | ansible.utils.ipaddr(G); A | ansible.utils.ipv4(G); A | ansible.utils.ipv6(G);
    A | ansible.utils.ipwrap; [A, A] | ansible.utils.ipwrap; A | ansible.utils.ipmath(I); A | ansible.utils.ipsubnet; A | ansible.utils.ipsubnet(I * 4); A | ansible.utils.ipsubnet(I + 24, I);
    A | ansible.utils.ipsubnet(A); A | ansible.utils.nthhost(I); A | ansible.utils.next_nth_usable(I); A | ansible.utils.previous_nth_usable(I); A | ansible.utils.network_in_network(A);
    A | ansible.utils.network_in_usable(A); [A, A] | ansible.utils.reduce_on_network(A); [A, A, A] | ansible.utils.cidr_merge; [A, A] | ansible.utils.cidr_merge('span'); A | ansible.utils.ip4_hex(':');
    A | ansible.utils.ipcut(I * 8); A | ansible.utils.ipv6form('expand'); A | ansible.utils.ipv6form('compress'); A | ansible.utils.ipv6form('x509'); A | ansible.utils.slaac(H);
    ('10.0.0.0/' ~ (29 + I % 5)) | ansible.utils.usable_range; A is ansible.utils.ip; A is ansible.utils.ipv4; A is ansible.utils.ipv6; A is ansible.utils.ip_address; A is ansible.utils.ipv4_address;
    A is ansible.utils.ipv6_address; A is ansible.utils.ipv4_netmask; A is ansible.utils.ipv4_hostmask; A is ansible.utils.ipv6_ipv4_mapped; A is ansible.utils.ipv6_sixtofour;
    A is ansible.utils.ipv6_teredo; A is ansible.utils.loopback; A is ansible.utils.multicast; A is ansible.utils.private; A is ansible.utils.public; A is ansible.utils.reserved;
    A is ansible.utils.unspecified; A is ansible.utils.in_network(A); A is ansible.utils.subnet_of(A); A is ansible.utils.subnet_of('10.0.0.0/8'); '::/0' is ansible.utils.supernet_of(A); A is ansible.utils.supernet_of(A); A is ansible.utils.in_any_network([A, A]);
    A is ansible.utils.in_one_network([A, A])`,
  H: `H | ansible.utils.hwaddr; H | ansible.utils.hwaddr('bool'); H | ansible.utils.hwaddr('int'); H | ansible.utils.hwaddr('bare'); H | ansible.utils.macaddr('cisco'); H | ansible.utils.macaddr('win');
    H | ansible.utils.hwaddr('linux'); H | ansible.utils.hwaddr('unix'); H | ansible.utils.hwaddr('pgsql'); H is ansible.utils.mac`,
  M: `M + P; M - P; P + M; M.date(); M.replace(day=I); M.replace(tzinfo=none, hour=I); M.strftime('%F %T') | to_datetime; M.strftime('%y %j %I%p %z') | to_datetime('%y %j %I%p %z');
    M.strftime('%G %V %a') | to_datetime('%G %V %a'); M.strftime('%Y %U %w') | to_datetime('%Y %U %w'); M.strftime('%Y %W %A %f') | to_datetime('%Y %W %A %f'); M.strftime('%c') | to_datetime('%c');
    M | to_yaml | from_yaml; [M, M] | max; M.fromtimestamp(N)`,
  P: 'M - M; P + P; P - P; P * N; P / N; P // I; P % P; -P; P | abs',
  Y: `T.encode(); T.encode('utf-16'); T.encode('ascii', 'ignore'); T.encode('latin-1', 'replace'); Y + Y; Y * I; Y[I:]; Y.upper(); Y.replace(Y, Y); Y.join([Y, Y])`,
  K: `X | e; T | escape; K | forceescape; T | safe; X | tojson; K + T; T + K; K * I; ('%s %r' | safe) % (X, K); '<%s>' | safe | format(T); ('<{}>' | safe).format(T); K | upper; K | trim; K[I:];
    K.replace('a', T); K.join([T, K]); K | center(I); K | e; K.split()`,
  U: `U | sort(attribute='age,name'); U | selectattr('age', 'gt', N); U | rejectattr('team', 'in', W); U | selectattr('admin', 'defined'); U | unique(attribute='team'); U | map('combine', D); U[I:]`,
  V: `I | abs ~ '.' ~ I | abs; V ~ '.' ~ I | abs`,
};

export type Kind = keyof typeof WRITTEN;

export const FORMS = Object.fromEntries(
  Object.entries(WRITTEN).map(([kind, forms]) => [kind, forms.split(/;\s+/)]),
) as Record<Kind, string[]>;

/** `Z` stands for further statements. `a`, `b` and `ns.v` are set here and there, to compare where they can be seen. */
export const STATEMENTS =
  `{{ X }}; {{ Y }}; {{ a | default('-') }}; {{ b is defined }}; {{ ns.v }}; {{ loop.index | default('') }}; {% set a = X %}; {% set a, b = L[:2] + [0, 0][L[:2] | length:] %};
  {% set ns.v = ns.v ~ I %}; {% set b %}Z{% endset %}{{ [b] }}; {% set a | upper %}Z{% endset %}; {% if X %}Z{% endif %}; {% if B %}Z{% elif B %}Z{% else %}Z{% endif %}; {% for a in L %}Z{% endfor %};
  {% for b in W if b != T %}Z{{ loop.revindex }}{{ loop.cycle(1, 2) }}{% else %}Z{% endfor %}; {% for a, b in D.items() %}Z{{ loop.changed(b) }}{{ loop.previtem | default(0) }}{% endfor %};
  {% for a in [[1, [2]], X] recursive %}{{ loop.depth }}{{ loop(a) if a is sequence and a is not string else a }}Z{% endfor %}; {% with a = X, b = a | default(0) %}Z{% endwith %};
  {% filter indent(I) | trim %}Z{% endfilter %}; {% macro m(a, b=X) %}Z{{ varargs }}{% endmacro %}{{ m(X) }}{{ m(1, 2, X) }}; {% macro c() %}{{ caller(X) }}Z{% endmacro %}{% call(b) c() %}Z{% endcall %};
  {% raw %} }} a {% endraw %}; {# a #}; {% include 'scope.j2' %}; {{ records | length }}; {% set text = 1 %}; {% import 'macros.j2' as macros %}; {% set l = records %}{% set _ = l.append(X) %}{{ l | string }};
  {% set m = settings %}{{ m.update(D) }}{{ m.pop(T, X) }}{{ m | string }}; {% set j = joiner(T) %}{{ j() }}{{ j() }}; {% set y = cycler(X, X) %}{{ y.next() }}{{ y.current }}`.split(
    /;\s+/,
  );
