export void gather(const uniform int index[], const uniform int from[], uniform int to[],
                   uniform int begin, uniform int end)
{
    foreach (i = begin ... end)
        to[i] = from[index[i]];
}

export void scatter(const uniform int index[], const uniform int from[], uniform int to[],
                    uniform int begin, uniform int end)
{
    foreach (i = begin ... end)
        to[index[i]] = from[i];
}
