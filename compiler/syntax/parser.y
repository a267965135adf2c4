/* The grammar of MPL: C11, the old dialect, GNU's common extensions, and MasPar's additions.
   Actions build the tree and keep track of which names are typedefs; all else is the checker's. */

%require "3.6"
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {TOKEN_}
%define api.value.type union
%define api.location.type {TokenPointer}
%define parse.error custom
%define parse.lac full
%locations
%param {Parser *parser}
%expect 0

%code requires {
#include "syntax/parser.h"

/* A symbol's location is its first token, so tokens need no value of their own. */
typedef const Token *TokenPointer;
}

%code {
/* The deepest tree that the checker accepts must fit: `for (;;)` takes nine entries a level. */
#define YYMAXDEPTH (16 * AST_MAX_DEPTH)

#define LOOKAHEAD (yychar == TOKEN_GRAMMAR_EMPTY ? parser->next : yylloc)
#define YYLLOC_DEFAULT(current, rhs, count) ((current) = (count) ? YYRHSLOC(rhs, 1) : LOOKAHEAD)
#define grammar_lex(value, token, parser) parser_take(parser, token)
#define grammar_error(token, parser, message) parser_report_depth(parser)

#define PUSH(list, ...) VEC_PUSH(parser->arena, list, __VA_ARGS__)
#define EMPTY(list) ((list) = (__typeof__(list)){0})
#define EXPR(at, ...) build_expr(parser, at, (AstExpr){__VA_ARGS__})
#define STMT(at, ...) build_stmt(parser, at, (AstStmt){__VA_ARGS__})
#define SPECIFIER(at, ...) build_specifier(parser, at, (AstSpecifier){__VA_ARGS__})
#define DERIVATION(at, ...) build_derivation(parser, at, (AstDerivation){__VA_ARGS__})
#define TAGGED(at, ...) build_tagged(parser, at, (AstTagged){__VA_ARGS__})
#define BINARY(left, op, right) build_binary(parser, AST_BINARY, left, op, right)
#define LAST(list) ((list).items[(list).count - 1])

#define RECOVER(start, is_top_level) \
    do { \
        if (!parser_recover(parser, start, is_top_level)) \
            YYABORT; \
        yyclearin; \
        yyerrok; \
    } while (0)
}

%token END 0
%token NAME TYPEDEF_NAME NUMBER CHARACTER STRING
%token MODIFIER TYPE_WORD STRUCT UNION ENUM TYPEOF ATOMIC ALIGNAS ATTRIBUTE ASM STATIC_ASSERT
%token IF ELSE WHILE DO FOR SWITCH CASE DEFAULT GOTO BREAK CONTINUE RETURN LOCAL_LABEL ALL
%token SIZEOF ALIGNOF GENERIC VA_ARG OFFSETOF TYPES_COMPATIBLE COMPLEX_PART NETWORK
%token ELLIPSIS ARROW STEP UPDATE SHIFT EQUALITY RELATION AND_AND OR_OR
%token STRAY UNCLOSED /* what the scanner could not read */

/* Besides the ranks of the binary operators, the grammar has four conflicts. In each, a rule marked
   GREEDY could end, but takes the next token if that is one of those listed after GREEDY.

   1. ELSE belongs to the nearest `if`.
   2. TYPEDEF_NAME is the type of a declaration that has none yet: `static T` is not an implicit
      int called T, nor is the parameter `int (T)` an int called T (C11 6.7.6.3p11).
   3. ATTRIBUTE belongs to what comes just before it: a closing brace, a `*`, a declarator or a
      label. So K&R parameter declarations cannot begin with one.
   4. '[', '(', '.' and ARROW after `xnetE[1].a` extend the remote operand. STEP ranks below GREEDY,
      so `xnetE[1].a++` steps the whole construct. */
%precedence STEP
%precedence GREEDY
%precedence ELSE TYPEDEF_NAME ATTRIBUTE '[' '(' '.' ARROW

%left OR_OR
%left AND_AND
%left '|'
%left '^'
%left '&'
%left EQUALITY
%left RELATION
%left SHIFT
%left '+' '-'
%left '*' '/' '%'

%type <size_t> scope
%type <bool> asm asm_sections asm_operands asm_operand
%type <AstName> name tag optional_tag
%type <AstNames> identifiers
%type <AstStrings> strings
%type <AstExpr *> primary postfix unary cast binary conditional assignment expression
%type <AstExpr *> optional_expression type_operand either_operand second_subscript attribute_argument
%type <AstExprs> arguments attribute_arguments
%type <AstAssociation> association
%type <AstAssociations> associations
%type <AstAttribute> attribute
%type <AstAttributes> attribute_list attribute_group attributes
%type <AstSpecifier *> modifier type_specifier
%type <AstSpecifiers> modifiers optional_modifiers typed_specifiers specifiers
%type <AstSpecifiers> no_specifiers
%type <AstEnumerator> enumerator
%type <AstEnumerators> enumerators
%type <AstDerivation *> pointer array_suffix function_suffix suffix
%type <AstDeclarator *> declarator direct_declarator abstract_declarator direct_abstract_declarator
%type <AstDeclarator *> full_declarator member_declarator parameter_declarator
%type <AstDeclaration *> declaration declared initialized static_assertion type_name parameter
%type <AstDeclaration *> member member_list external head implicit_declared implicit_initialized
%type <AstDeclaration *> function_head
%type <AstDeclarations> record_body members parameters old_parameters
%type <AstDesignator> designator
%type <AstDesignators> designators member_path
%type <AstInitializer *> initializer braced_initializer initializer_list list_item
%type <AstInitializer *> optional_initializer
%type <AstStmt *> statement unlabeled_statement label block block_item for_start
%type <AstStmts> block_items

%%

unit
    : %empty            { (void)yynerrs; /* clang objects to a count that is never read */ }
    | unit external     { if ($2) PUSH(parser->unit->declarations, $2); }
    | unit ';'
    | unit error        { RECOVER(@2, true); }
    ;

/* ---- Names and scopes ---- */

name
    : NAME              { $$ = build_name(@1); }
    | TYPEDEF_NAME      { $$ = build_name(@1); }
    ;

/* A system header may give a member or a tag one of MPL's words for a name. */
tag
    : name
    | ALL               { $$ = build_name(@1); }
    | NETWORK           { $$ = build_name(@1); }
    ;

scope
    : %empty            { $$ = parser->hidden.count; }
    ;

/* ---- Expressions ---- */

strings
    : STRING            { EMPTY($$); PUSH($$, @1->word->text); }
    | strings STRING    { $$ = $1; PUSH($$, @2->word->text); }
    ;

primary
    : NAME                  { $$ = build_text(parser, AST_NAME, @1); }
    | NUMBER                { $$ = build_text(parser, AST_NUMBER, @1); }
    | CHARACTER             { $$ = build_text(parser, AST_CHARACTER, @1); }
    | strings               { $$ = EXPR(@1, AST_STRING, .strings = $1); }
    | '(' expression ')'    { $$ = $2; $$->is_parenthesized = true; }
    | '(' block ')'         { $$ = EXPR(@1, AST_STATEMENTS, .block = $2); }
    | GENERIC '(' assignment ',' associations ')'
        { $$ = EXPR(@1, AST_GENERIC, .generic = {$3, $5}); }
    | VA_ARG '(' assignment ',' type_name ')'
        { $$ = EXPR(@1, AST_VA_ARG, .typed = {$5, .operand = $3}); }
    | OFFSETOF '(' type_name ',' member_path ')'
        { $$ = EXPR(@1, AST_OFFSETOF, .typed = {$3, .path = $5}); }
    | TYPES_COMPATIBLE '(' type_operand ',' type_operand ')'
        { $$ = build_binary(parser, AST_TYPES_COMPATIBLE, $3, @1, $5); }
    ;

associations
    : association                   { EMPTY($$); PUSH($$, $1); }
    | associations ',' association  { $$ = $1; PUSH($$, $3); }
    ;

association
    : type_name ':' assignment      { $$ = (AstAssociation){@1->location, $1, $3}; }
    | DEFAULT ':' assignment        { $$ = (AstAssociation){@1->location, NULL, $3}; }
    ;

member_path
    : tag                       { EMPTY($$); PUSH($$, (AstDesignator){.member = $1}); }
    | member_path designator    { $$ = $1; PUSH($$, $2); }
    ;

postfix
    : primary
    | postfix '[' expression ']'    { $$ = build_binary(parser, AST_SUBSCRIPT, $1, @2, $3); }
    | postfix '(' ')'               { $$ = EXPR(@1, AST_CALL, .call = {.callee = $1}); }
    | postfix '(' arguments ')'     { $$ = EXPR(@1, AST_CALL, .call = {$1, $3}); }
    | postfix '.' tag               { $$ = EXPR(@2, AST_DOT, .member = {$1, $3}); }
    | postfix '.' MODIFIER          { $$ = EXPR(@2, AST_DOT, .member = {$1, build_name(@3)}); }
    | postfix '.' '(' expression ')' { $$ = EXPR(@2, AST_DOT, .member = {$1, {NULL, @3->location}}); }
    | postfix ARROW tag             { $$ = EXPR(@2, AST_ARROW, .member = {$1, $3}); }
    | postfix ARROW MODIFIER        { $$ = EXPR(@2, AST_ARROW, .member = {$1, build_name(@3)}); }
    | postfix STEP                  { $$ = build_unary(parser, AST_POSTFIX, @2, $1); }
    | '(' type_name ')' braced_initializer
        { $$ = EXPR(@1, AST_LITERAL, .typed = {$2, .initializer = $4}); }
    | NETWORK '[' expression ']' second_subscript '.' postfix %prec GREEDY
        { $$ = EXPR(@1, AST_REMOTE, .remote = {@1->word->text, $3, $5, $7}); }
    ;

second_subscript
    : %empty                { $$ = NULL; }
    | '[' expression ']'    { $$ = $2; }
    ;

arguments
    : assignment                { EMPTY($$); PUSH($$, $1); }
    | arguments ',' assignment  { $$ = $1; PUSH($$, $3); }
    ;

unary
    : postfix
    | STEP unary                    { $$ = build_unary(parser, AST_PREFIX, @1, $2); }
    | '&' cast                      { $$ = build_unary(parser, AST_ADDRESS, @1, $2); }
    | '*' cast                      { $$ = build_unary(parser, AST_DEREF, @1, $2); }
    | '+' cast                      { $$ = build_unary(parser, AST_PLUS, @1, $2); }
    | '-' cast                      { $$ = build_unary(parser, AST_UNARY, @1, $2); }
    | '~' cast                      { $$ = build_unary(parser, AST_UNARY, @1, $2); }
    | '!' cast                      { $$ = build_unary(parser, AST_UNARY, @1, $2); }
    | SIZEOF unary                  { $$ = build_unary(parser, AST_SIZEOF, @1, $2); }
    | ALIGNOF unary                 { $$ = build_unary(parser, AST_ALIGNOF, @1, $2); }
    | SIZEOF '(' type_name ')'
        { $$ = build_unary(parser, AST_SIZEOF, @1, EXPR(@3, AST_TYPE, .typed = {.type = $3})); }
    | ALIGNOF '(' type_name ')'
        { $$ = build_unary(parser, AST_ALIGNOF, @1, EXPR(@3, AST_TYPE, .typed = {.type = $3})); }
    | COMPLEX_PART cast             { $$ = build_unsupported(parser, @1, "complex arithmetic"); }
    | AND_AND name                  { $$ = build_text(parser, AST_LABEL_ADDRESS, @2); }
    ;

cast
    : unary
    | '(' type_name ')' cast        { $$ = EXPR(@1, AST_CAST, .typed = {$2, .operand = $4}); }
    ;

binary
    : cast
    | binary '*' binary         { $$ = BINARY($1, @2, $3); }
    | binary '/' binary         { $$ = BINARY($1, @2, $3); }
    | binary '%' binary         { $$ = BINARY($1, @2, $3); }
    | binary '+' binary         { $$ = BINARY($1, @2, $3); }
    | binary '-' binary         { $$ = BINARY($1, @2, $3); }
    | binary SHIFT binary       { $$ = BINARY($1, @2, $3); }
    | binary RELATION binary    { $$ = BINARY($1, @2, $3); }
    | binary EQUALITY binary    { $$ = BINARY($1, @2, $3); }
    | binary '&' binary         { $$ = BINARY($1, @2, $3); }
    | binary '^' binary         { $$ = BINARY($1, @2, $3); }
    | binary '|' binary         { $$ = BINARY($1, @2, $3); }
    | binary AND_AND binary     { $$ = BINARY($1, @2, $3); }
    | binary OR_OR binary       { $$ = BINARY($1, @2, $3); }
    ;

conditional
    : binary
    | binary '?' optional_expression ':' conditional
        { $$ = EXPR(@2, AST_CONDITIONAL, .conditional = {$1, $3, $5}); }
    ;

/* The checker says better than the grammar could why a left side is not assignable. */
assignment
    : conditional
    | conditional '=' assignment    { $$ = build_binary(parser, AST_ASSIGN, $1, @2, $3); }
    | conditional UPDATE assignment { $$ = build_binary(parser, AST_UPDATE, $1, @2, $3); }
    ;

expression
    : assignment
    | expression ',' assignment     { $$ = build_binary(parser, AST_COMMA, $1, @2, $3); }
    ;

optional_expression
    : %empty        { $$ = NULL; }
    | expression
    ;

type_operand
    : type_name     { $$ = EXPR(@1, AST_TYPE, .typed = {.type = $1}); }
    ;

either_operand
    : type_operand
    | expression
    ;

/* ---- Attributes ---- */

attributes
    : %empty                        { EMPTY($$); }
    | attributes attribute_group    { $$ = build_attributes(parser, $1, $2); }
    ;

attribute_group
    : ATTRIBUTE '(' '(' attribute_list ')' ')'  { $$ = $4; }
    ;

attribute_list
    : %empty                        { EMPTY($$); }
    | attribute                     { EMPTY($$); PUSH($$, $1); }
    | attribute_list ','
    | attribute_list ',' attribute  { $$ = $1; PUSH($$, $3); }
    ;

attribute
    : attribute_name                                { $$ = (AstAttribute){.name = build_name(@1)}; }
    | attribute_name '(' ')'                        { $$ = (AstAttribute){.name = build_name(@1)}; }
    | attribute_name '(' attribute_arguments ')'    { $$ = (AstAttribute){build_name(@1), $3}; }
    ;

attribute_name: NAME | TYPEDEF_NAME | MODIFIER ;

attribute_arguments
    : attribute_argument                            { EMPTY($$); PUSH($$, $1); }
    | attribute_arguments ',' attribute_argument    { $$ = $1; PUSH($$, $3); }
    ;

attribute_argument
    : assignment
    | TYPEDEF_NAME  { $$ = build_text(parser, AST_NAME, @1); }
    ;

/* ---- Specifiers ---- */

/* Whatever is not a type: storage classes, qualifiers, `plural`, `visible`, attributes. */
modifier
    : MODIFIER                          { $$ = SPECIFIER(@1, AST_WORD, .word = @1->value); }
    | ALIGNAS '(' either_operand ')'    { $$ = SPECIFIER(@1, AST_ALIGNAS, .operand = $3); }
    | attribute_group                   { $$ = SPECIFIER(@1, AST_ATTRIBUTES, .attributes = $1); }
    ;

modifiers
    : modifier              { EMPTY($$); PUSH($$, $1); }
    | modifiers modifier    { $$ = $1; PUSH($$, $2); }
    ;

optional_modifiers
    : %empty %prec GREEDY       { EMPTY($$); }
    | modifiers %prec GREEDY
    ;

/* Once there is a type, a typedef name can only be the name that is declared. */
typed_specifiers
    : type_specifier                    { EMPTY($$); PUSH($$, $1); }
    | modifiers type_specifier          { $$ = $1; PUSH($$, $2); }
    | TYPEDEF_NAME
        { EMPTY($$); PUSH($$, SPECIFIER(@1, AST_TYPEDEF_NAME, .name = @1->word->text)); }
    | modifiers TYPEDEF_NAME
        { $$ = $1; PUSH($$, SPECIFIER(@2, AST_TYPEDEF_NAME, .name = @2->word->text)); }
    | typed_specifiers type_specifier   { $$ = $1; PUSH($$, $2); }
    | typed_specifiers modifier         { $$ = $1; PUSH($$, $2); }
    ;

specifiers
    : typed_specifiers
    | modifiers %prec GREEDY /* implicit int */
    ;

no_specifiers
    : %empty %prec GREEDY   { EMPTY($$); }
    ;

type_specifier
    : TYPE_WORD                         { $$ = SPECIFIER(@1, AST_WORD, .word = @1->value); }
    | TYPEOF '(' either_operand ')'     { $$ = SPECIFIER(@1, AST_TYPEOF, .operand = $3); }
    | ATOMIC '(' type_operand ')'       { $$ = SPECIFIER(@1, AST_ATOMIC, .operand = $3); }
    | record_keyword attributes tag     { $$ = TAGGED(@1, .tag = $3, .attributes = $2); }
    | ENUM attributes tag               { $$ = TAGGED(@1, .tag = $3, .attributes = $2); }
    | record_keyword attributes optional_tag '{' record_body '}' attributes %prec GREEDY
        { $$ = TAGGED(@1, $3, true, @6->pack, build_attributes(parser, $2, $7), .members = $5); }
    | ENUM attributes optional_tag '{' enumerators optional_comma '}' attributes %prec GREEDY
        { $$ = TAGGED(@1, $3, true, 0, build_attributes(parser, $2, $8), .enumerators = $5); }
    ;

record_keyword: STRUCT | UNION ;

optional_comma: %empty | ',' ;

optional_tag
    : %empty    { EMPTY($$); }
    | tag
    ;

/* Old compilers let the last member go without its `;`. */
record_body
    : members
    | members member_list   { $$ = $1; PUSH($$, $2); parser_warn_of_semicolon(parser, LOOKAHEAD); }
    ;

members
    : %empty                { EMPTY($$); }
    | members member        { $$ = $1; PUSH($$, $2); }
    | members ';'
    ;

member
    : specifiers ';'        { $$ = build_declaration(parser, @1, $1, NULL); }
    | member_list ';'
    | static_assertion
    ;

member_list
    : specifiers member_declarator      { $$ = build_declaration(parser, @1, $1, $2); }
    | member_list ',' member_declarator { $$ = $1; PUSH($$->declarators, $3); }
    ;

member_declarator
    : declarator attributes                 { $$ = $1; $$->attributes = $2; }
    | declarator ':' conditional attributes { $$ = $1; $$->bit_width = $3; $$->attributes = $4; }
    | ':' conditional attributes
        { $$ = build_declarator(parser, @1, NULL); $$->bit_width = $2; $$->attributes = $3; }
    ;

enumerators
    : enumerator                    { EMPTY($$); PUSH($$, $1); parser_declare(parser, $1.name, false); }
    | enumerators ',' enumerator    { $$ = $1; PUSH($$, $3); parser_declare(parser, $3.name, false); }
    ;

enumerator
    : name attributes                   { $$ = (AstEnumerator){$1, NULL}; }
    | name attributes '=' conditional   { $$ = (AstEnumerator){$1, $4}; }
    ;

/* ---- Declarators ---- */

pointer
    : '*' optional_modifiers    { $$ = DERIVATION(@1, AST_POINTER, .modifiers = $2); }
    ;

declarator
    : direct_declarator
    | pointer declarator        { $$ = build_derived(parser, $2, $1); }
    ;

direct_declarator
    : name                              { $$ = build_declarator(parser, @1, $1.text); }
    | '(' no_specifiers declarator ')'  { $$ = $3; }
    | direct_declarator suffix          { $$ = build_derived(parser, $1, $2); }
    | direct_declarator '(' identifiers ')'
        { $$ = build_derived(parser, $1, DERIVATION(@2, AST_FUNCTION, .identifiers = $3)); }
    ;

abstract_declarator
    : direct_abstract_declarator
    | pointer %prec GREEDY          { $$ = build_derived(parser, build_declarator(parser, @1, NULL), $1); }
    | pointer abstract_declarator   { $$ = build_derived(parser, $2, $1); }
    ;

direct_abstract_declarator
    : suffix                        { $$ = build_derived(parser, build_declarator(parser, @1, NULL), $1); }
    | '(' no_specifiers abstract_declarator ')' { $$ = $3; }
    | direct_abstract_declarator suffix         { $$ = build_derived(parser, $1, $2); }
    ;

suffix: array_suffix | function_suffix ;

array_suffix
    : '[' optional_modifiers ']'
        { $$ = DERIVATION(@1, AST_ARRAY, .modifiers = $2); }
    | '[' optional_modifiers assignment ']'
        { $$ = DERIVATION(@1, AST_ARRAY, .modifiers = $2, .length = $3); }
    | '[' optional_modifiers '*' ']'
        { $$ = DERIVATION(@1, AST_ARRAY, .modifiers = $2, .is_star = true); }
    ;

function_suffix
    : '(' ')'   { $$ = DERIVATION(@1, .kind = AST_FUNCTION); }
    | '(' parameters ')'
        { $$ = DERIVATION(@1, AST_FUNCTION, .parameters = $2); parser_close_prototype(parser, $2); }
    | '(' parameters ',' ELLIPSIS ')'
        {
            $$ = DERIVATION(@1, AST_FUNCTION, .parameters = $2, .is_variadic = true);
            parser_close_prototype(parser, $2);
        }
    ;

identifiers
    : NAME                  { EMPTY($$); PUSH($$, build_name(@1)); }
    | identifiers ',' NAME  { $$ = $1; PUSH($$, build_name(@3)); }
    ;

parameters
    : parameter                 { EMPTY($$); PUSH($$, $1); }
    | parameters ',' parameter  { $$ = $1; PUSH($$, $3); }
    ;

parameter
    : specifiers parameter_declarator
        { $$ = build_declaration(parser, @1, $1, $2); parser_declare(parser, $2->name, false); }
    ;

parameter_declarator
    : %empty                            { $$ = build_declarator(parser, @$, NULL); }
    | declarator attributes             { $$ = $1; $$->attributes = $2; }
    | abstract_declarator attributes    { $$ = $1; $$->attributes = $2; }
    ;

type_name
    : specifiers
        { $$ = build_declaration(parser, @1, $1, build_declarator(parser, @1, NULL)); }
    | specifiers abstract_declarator    { $$ = build_declaration(parser, @1, $1, $2); }
    ;

full_declarator
    : declarator
    | declarator ASM '(' strings ')'    { $$ = $1; $$->asm_label = $4; }
    | full_declarator attribute_group
        { $$ = $1; $$->attributes = build_attributes(parser, $1->attributes, $2); }
    ;

/* ---- Declarations ---- */

declaration
    : specifiers ';'    { $$ = build_declaration(parser, @1, $1, NULL); }
    | initialized ';'
    | static_assertion
    ;

/* A name is in scope from the end of its declarator, so before its own initialiser. */
declared
    : specifiers full_declarator
        { $$ = build_declaration(parser, @1, $1, NULL); parser_add_declarator(parser, $$, $2); }
    | initialized ',' attributes full_declarator
        {
            $$ = $1;
            $4->attributes = build_attributes(parser, $3, $4->attributes);
            parser_add_declarator(parser, $$, $4);
        }
    ;

initialized
    : declared optional_initializer     { $$ = $1; LAST($$->declarators)->initializer = $2; }
    ;

static_assertion
    : STATIC_ASSERT '(' conditional ',' strings ')' ';'
        { $$ = build_assertion(parser, @1, $3, $5); }
    | STATIC_ASSERT '(' conditional ')' ';'
        { $$ = build_assertion(parser, @1, $3, (AstStrings){0}); }
    ;

optional_initializer
    : %empty            { $$ = NULL; }
    | '=' initializer   { $$ = $2; }
    ;

initializer
    : assignment        { $$ = build_initializer(parser, @1, $1); }
    | braced_initializer
    ;

braced_initializer
    : '{' '}'                                   { $$ = build_initializer(parser, @1, NULL); }
    | '{' initializer_list optional_comma '}'   { $$ = $2; $$->location = @1->location; }
    ;

initializer_list
    : list_item                         { $$ = build_initializer(parser, @1, NULL); PUSH($$->items, $1); }
    | initializer_list ',' list_item    { $$ = $1; PUSH($$->items, $3); }
    ;

/* The last two are how GNU C wrote it before C99. */
list_item
    : initializer
    | designators '=' initializer   { $$ = $3; $$->designators = $1; }
    | designators initializer       { $$ = $2; $$->designators = $1; }
    | name ':' initializer          { $$ = $3; PUSH($$->designators, (AstDesignator){.member = $1}); }
    ;

designators
    : designator                { EMPTY($$); PUSH($$, $1); }
    | designators designator    { $$ = $1; PUSH($$, $2); }
    ;

designator
    : '.' tag               { $$ = (AstDesignator){.member = $2}; }
    | '.' MODIFIER          { $$ = (AstDesignator){.member = build_name(@2)}; }
    | '[' expression ']'    { $$ = (AstDesignator){{NULL, @2->location}, $2, NULL}; }
    | '[' conditional ELLIPSIS conditional ']'
        { $$ = (AstDesignator){{NULL, @2->location}, $2, $4}; }
    ;

/* ---- File scope, where old C may leave out the specifiers altogether ---- */

external
    : declaration
    | implicit_initialized ';'
    | function_head <size_t>{ $$ = parser_open_function(parser, $1); } old_parameters block
        {
            $$ = $1;
            $$->kind = AST_FUNCTION_DEFINITION;
            $$->function.old_parameters = $3;
            $$->function.body = $4;
            parser_close_scope(parser, $2);
        }
    | asm ';'
        {
            $$ = $1 ? NULL : build_declaration(parser, @1, (AstSpecifiers){0}, NULL);
            if ($$)
                $$->kind = AST_TOP_LEVEL_ASM;
        }
    ;

implicit_declared
    : no_specifiers full_declarator
        { $$ = build_declaration(parser, @2, $1, NULL); parser_add_declarator(parser, $$, $2); }
    | implicit_initialized ',' full_declarator  { $$ = $1; parser_add_declarator(parser, $$, $3); }
    ;

implicit_initialized
    : implicit_declared optional_initializer    { $$ = $1; LAST($$->declarators)->initializer = $2; }
    ;

function_head
    : head
        {
            $$ = $1;
            if (!parser_can_define(parser, $1, LOOKAHEAD))
                YYABORT;
        }
    ;

head
    : specifiers full_declarator %prec GREEDY       { $$ = build_declaration(parser, @1, $1, $2); }
    | no_specifiers full_declarator %prec GREEDY    { $$ = build_declaration(parser, @2, $1, $2); }
    ;

old_parameters
    : %empty                        { EMPTY($$); }
    | old_parameters declaration    { $$ = $1; PUSH($$, $2); }
    ;

/* ---- Statements ---- */

block
    : '{' scope block_items '}'
        { $$ = STMT(@1, AST_BLOCK, .block = {$3, @4->location}); parser_close_scope(parser, $2); }
    ;

block_items
    : %empty                    { EMPTY($$); }
    | block_items block_item    { $$ = $1; PUSH($$, $2); }
    | block_items error         { $$ = $1; RECOVER(@2, false); }
    ;

block_item
    : label
    | unlabeled_statement
    | declaration                   { $$ = STMT(@1, AST_DECLARATION, .declaration = $1); }
    | LOCAL_LABEL identifiers ';'   { $$ = STMT(@1, AST_LOCAL_LABELS, .names = $2); }
    ;

label
    : name ':' attributes %prec GREEDY          { $$ = STMT(@1, AST_LABEL, .name = $1); }
    | CASE conditional ':'                      { $$ = STMT(@1, AST_CASE, .range = {$2, NULL}); }
    | CASE conditional ELLIPSIS conditional ':' { $$ = STMT(@1, AST_CASE, .range = {$2, $4}); }
    | DEFAULT ':'                               { $$ = STMT(@1, .kind = AST_DEFAULT); }
    ;

statement
    : unlabeled_statement
    | attribute_group ';'   { $$ = STMT(@1, .kind = AST_BLOCK); }
    | label statement
        {
            $$ = STMT(@1, .kind = AST_BLOCK);
            PUSH($$->block.items, $1);
            PUSH($$->block.items, $2);
        }
    ;

unlabeled_statement
    : block
    | ';'                           { $$ = STMT(@1, .kind = AST_BLOCK); }
    | expression ';'                { $$ = STMT(@1, AST_EXPR, .expr = $1); }
    | ALL statement                 { $$ = STMT(@1, AST_ALL, .control = {.body = $2}); }
    | IF '(' expression ')' statement %prec GREEDY
        { $$ = STMT(@1, AST_IF, .control = {.test = $3, .body = $5}); }
    | IF '(' expression ')' statement ELSE statement
        { $$ = STMT(@1, AST_IF, .control = {.test = $3, .body = $5, .otherwise = $7}); }
    | SWITCH '(' expression ')' statement
        { $$ = STMT(@1, AST_SWITCH, .control = {.test = $3, .body = $5}); }
    | WHILE '(' expression ')' statement
        { $$ = STMT(@1, AST_WHILE, .control = {.test = $3, .body = $5}); }
    | DO statement WHILE '(' expression ')' ';'
        { $$ = STMT(@1, AST_DO, .control = {.test = $5, .body = $2}); }
    | FOR scope '(' for_start optional_expression ';' optional_expression ')' statement
        {
            $$ = STMT(@1, AST_FOR, .control = {.start = $4, .test = $5, .step = $7, .body = $9});
            /* A body that ends in `if` has already looked at the next token, in the inner scope. */
            parser_close_scope(parser, $2);
            if (yychar != TOKEN_GRAMMAR_EMPTY)
                yychar = parser_classify(parser, LOOKAHEAD);
        }
    | GOTO name ';'                 { $$ = STMT(@1, AST_GOTO, .name = $2); }
    | BREAK ';'                     { $$ = STMT(@1, .kind = AST_BREAK); }
    | CONTINUE ';'                  { $$ = STMT(@1, .kind = AST_CONTINUE); }
    | RETURN optional_expression ';' { $$ = STMT(@1, AST_RETURN, .expr = $2); }
    | GOTO '*' expression ';'       { $$ = STMT(@1, AST_COMPUTED_GOTO, .expr = $3); }
    | asm ';'                       { $$ = STMT(@1, AST_EXPR, .expr = build_asm(parser, @1, $1)); }
    ;

for_start
    : ';'               { $$ = NULL; }
    | expression ';'    { $$ = STMT(@1, AST_EXPR, .expr = $1); }
    | declaration       { $$ = STMT(@1, AST_DECLARATION, .declaration = $1); }
    ;

/* Each value says whether that part is empty: it has no instruction and no operand, but may name what
   is clobbered. The rest is parsed only so that headers may hold it. */
asm: ASM asm_modifiers '(' strings asm_sections ')' { $$ = build_is_blank($4) && $5; } ;
asm_modifiers: %empty | asm_modifiers MODIFIER | asm_modifiers GOTO ;

asm_sections
    : %empty                        { $$ = true; }
    | asm_sections ':'              { $$ = $1; }
    | asm_sections ':' asm_operands { $$ = $1 && $3; }
    ;

asm_operands
    : asm_operand
    | asm_operands ',' asm_operand  { $$ = $1 && $3; }
    ;

asm_operand
    : strings                                   { $$ = true; }
    | name                                      { $$ = false; }
    | strings '(' expression ')'                { $$ = false; }
    | '[' name ']' strings '(' expression ')'   { $$ = false; }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser)
{
    yysymbol_kind_t symbols[YYNTOKENS];
    int symbol_count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);

    bool is_expected[YYMAXUTOK + 1] = {false};
    for (int kind = 0; kind <= YYMAXUTOK; kind++)
        for (int i = 0; i < symbol_count; i++)
            is_expected[kind] |= symbols[i] == YYTRANSLATE(kind);
    parser_report(parser, *yypcontext_location(context), is_expected);
    return 0;
}
